// Layouts: boards that know which item lies where. A call that answers no changes nothing.
#ifndef GRIDFIT_CPP_LAYOUT_HPP
#define GRIDFIT_CPP_LAYOUT_HPP

#include <unordered_map>

#include "gridfit/cpp/board.hpp"

namespace gridfit {

// The number that a layout gave a zone.
enum class Zone : uint16_t { none = 0 };

using Neighbour = gridfit_neighbour;

namespace detail {

// An item with a copy of its shape. This is a template, since Item is defined only later.
template <class Copy> Copy item_with(const gridfit_item &item, Shape shape) {
    return {item.id,      std::move(shape), Allow{item.allow & GRIDFIT_ALLOW_ALL},
            item.pose,    item.pinned != 0, Zone(GRIDFIT_ZONE_OF(item.allow)),
            item.reserved};
}

} // namespace detail

struct Item {
    uint64_t id;
    Shape shape;
    Allow allow = as_given;
    Pose pose = {};
    bool pinned = false;
    Zone zone = Zone::none;
    // From a layout, it tells which cells `zone` had there, and one where it has others throws. Set
    // it to 0 when you choose the item's zone in another layout.
    uint32_t zone_mark = 0;

    static Item copy_of(const gridfit_item &item) {
        return detail::item_with<Item>(item, Shape::copy_of(item.shape));
    }
    // It borrows the shape.
    gridfit_item get() const {
        return {id,     shape.get(), pose, uint32_t(allow) | GRIDFIT_IN_ZONE(uint32_t(zone)),
                pinned, zone_mark};
    }
};

// The cells of a zone.
struct ZoneCells {
    Shape shape;
    Pose pose;
};

// How room is made for an item: where it goes, and where each item that moves does.
struct Room {
    struct Move {
        uint64_t id;
        Pose pose;
    };
    Pose pose;
    std::vector<Move> moves;
};

// One step of a batch.
class Change {
public:
    static Change add(const Item &item) { return {GRIDFIT_CHANGE_ADD, item.get(), item.shape}; }
    static Change move(uint64_t id, Pose pose) {
        return {GRIDFIT_CHANGE_MOVE, {id, nullptr, pose, 0, 0, 0}, {}};
    }
    static Change remove(uint64_t id) {
        return {GRIDFIT_CHANGE_REMOVE, {id, nullptr, {}, 0, 0, 0}, {}};
    }

    const gridfit_change &get() const { return change_; }

private:
    Change(uint32_t kind, const gridfit_item &item, std::optional<Shape> shape)
        : change_{kind, 0, item}, shape_(std::move(shape)) {}

    gridfit_change change_;
    std::optional<Shape> shape_; // keeps that of change_ alive
};

// Whether a batch has room, and if not, why.
struct Verdict {
    gridfit_status status;
    gridfit_conflict conflict;

    explicit operator bool() const { return status == GRIDFIT_OK; }
};

struct LayoutOptions {
    const Board *blocked = nullptr;
    int32_t gap = 0, margin = 0;
};

class Layout {
public:
    Layout(int32_t rows, int32_t cols, const LayoutOptions &options = {})
        : layout_(create(rows, cols, options)) {}

    // Items and boards are copies, which do not follow later changes.
    std::vector<Item> items() const {
        size_t count = 0;
        const gridfit_item *held = gridfit_layout_items(get(), &count);
        std::vector<Item> copies;
        copies.reserve(count);
        std::unordered_map<const gridfit_shape *, size_t> first; // the items with a shape share it
        for (size_t i = 0; i < count; i++) {
            const size_t owner = first.try_emplace(held[i].shape, i).first->second;
            copies.push_back(owner == i ? Item::copy_of(held[i])
                                        : detail::item_with<Item>(held[i], copies[owner].shape));
        }
        return copies;
    }
    std::optional<Item> item(uint64_t id) const { return copy(gridfit_layout_get(get(), id)); }
    std::optional<Item> at(int32_t row, int32_t col) const {
        return copy(gridfit_layout_at(get(), row, col));
    }
    Board board() const { return Board::copy_of(gridfit_layout_board(get())); }
    // Only the blocked cells are taken on it.
    Board blocked() const {
        return Board::copy_of(detail::make<gridfit_board>(gridfit_layout_blocked, get()).get());
    }

    size_t size() const {
        size_t count = 0;
        gridfit_layout_items(get(), &count);
        return count;
    }
    bool contains(uint64_t id) const { return gridfit_layout_get(get(), id) != nullptr; }
    const gridfit_layout *get() const { return layout_.get(); }
    gridfit_layout *get() { return layout_.get(); }

    // The cells of a shape at a pose, to which items can be confined. With no pose they lie where
    // they were drawn, at the shape's trim.
    Zone add_zone(const Shape &cells, Pose pose) {
        uint32_t number = 0;
        detail::require(gridfit_layout_add_zone(get(), cells.get(), pose, &number));
        return Zone(number);
    }
    Zone add_zone(const Shape &cells) {
        return add_zone(cells, {cells.trim().row, cells.trim().col, GRIDFIT_TURN_0});
    }
    // Gives a zone other cells. False while an item has it, or if a cell lies outside.
    bool set_zone(Zone number, const Shape &cells, Pose pose) {
        return check(gridfit_layout_set_zone(get(), uint32_t(number), cells.get(), pose));
    }
    std::optional<ZoneCells> zone(Zone number) const {
        Pose pose = {};
        const gridfit_shape *cells = gridfit_layout_zone(get(), uint32_t(number), &pose);
        if (!cells) {
            return std::nullopt;
        }
        return ZoneCells{Shape::copy_of(cells), pose};
    }

    // Where an item could go. If one with its id is in the layout, that one's cells count as free.
    bool fits(const Item &asked) const {
        const gridfit_item raw = asked.get();
        return check(gridfit_layout_test(get(), &raw));
    }
    std::vector<uint64_t> blockers(const Item &asked) const {
        const gridfit_item raw = asked.get();
        return gather<uint64_t>(gridfit_layout_blockers, get(), &raw);
    }
    // Those that share a side with it, or with `corners` a corner too.
    std::vector<Neighbour> neighbours(const Item &asked, bool corners = false) const {
        const gridfit_item raw = asked.get();
        return gather<Neighbour>(gridfit_layout_neighbours, get(), &raw, corners);
    }
    std::optional<Pose> find(const Item &asked, const FindOptions &options = {}) const {
        const gridfit_item raw = asked.get();
        return detail::find(options, gridfit_layout_find, get(), &raw);
    }
    Map fit_map(const Item &asked, const FindOptions &options = {}) const {
        const gridfit_item raw = asked.get();
        return detail::fit_map(gridfit_layout_board(get()), asked.shape, options,
                               gridfit_layout_fit_map, get(), &raw);
    }

    // At its own pose.
    bool add(const Item &added) {
        const gridfit_item raw = added.get();
        return check(gridfit_layout_add(get(), &raw));
    }
    // Wherever find says.
    std::optional<Pose> insert(const Item &added, const FindOptions &options = {}) {
        const gridfit_item raw = added.get();
        return detail::find(options, gridfit_layout_insert, get(), &raw);
    }
    bool move(uint64_t id, Pose pose) { return check(gridfit_layout_move(get(), id, pose)); }
    void remove(uint64_t id) { check(gridfit_layout_remove(get(), id)); }
    void pin(uint64_t id, bool pinned = true) { check(gridfit_layout_pin(get(), id, pinned)); }
    bool block(int32_t row, int32_t col, bool blocked = true) {
        return check(gridfit_layout_block(get(), row, col, blocked));
    }

    // All or nothing.
    Verdict apply(const std::vector<Change> &changes) {
        return batch(gridfit_layout_apply, get(), changes);
    }
    Verdict dry_run(const std::vector<Change> &changes) const {
        return batch(gridfit_layout_dry_run, get(), changes);
    }

    // These four have a default limit of work (see sort.h). At a limit they change nothing, and
    // throw an Error with GRIDFIT_STOPPED.

    // Lays out again the items that are not pinned.
    void sort(const Budget &budget = {}) { detail::require(sort_with(nullptr, budget)); }
    // Sorts so that a new item fits too, and adds it.
    bool sort(const Item &added, const Budget &budget = {}) {
        const gridfit_item raw = added.get();
        return check(sort_with(&raw, budget));
    }
    // Adds an item, moving as few others as it can; and the same answer with no change.
    std::optional<Room> make_room(const Item &added, const Budget &budget = {}) {
        return room(gridfit_layout_make_room, get(), added, budget);
    }
    std::optional<Room> plan_room(const Item &added, const Budget &budget = {}) const {
        return room(gridfit_layout_plan_room, get(), added, budget);
    }

private:
    static detail::Owned<gridfit_layout> create(int32_t rows, int32_t cols,
                                                const LayoutOptions &given) {
        auto options = GRIDFIT_LAYOUT_OPTIONS();
        options.blocked = given.blocked ? given.blocked->get() : nullptr;
        options.gap = given.gap;
        options.margin = given.margin;
        return detail::make<gridfit_layout>(gridfit_layout_create, rows, cols, &options);
    }

    static std::optional<Item> copy(const gridfit_item *held) {
        return held ? std::optional<Item>(Item::copy_of(*held)) : std::nullopt;
    }

    // Calls a C function that lists items. Mostly they are few, and one call is enough.
    template <class T, class Function, class... Arguments>
    static std::vector<T> gather(Function function, Arguments... arguments) {
        constexpr size_t few = 16;
        T first[few];
        size_t count = 0;
        check(function(arguments..., first, few, &count));
        if (count <= few) {
            return std::vector<T>(first, first + count);
        }
        std::vector<T> found(count);
        check(function(arguments..., found.data(), found.size(), &count));
        return found;
    }

    template <class Function, class Handle>
    static Verdict batch(Function function, Handle layout, const std::vector<Change> &changes) {
        std::vector<gridfit_change> raw;
        raw.reserve(changes.size());
        for (const Change &change : changes) {
            raw.push_back(change.get());
        }
        Verdict verdict{};
        verdict.status = function(layout, raw.data(), raw.size(), &verdict.conflict);
        check(verdict.status);
        return verdict;
    }

    template <class Function, class Handle>
    std::optional<Room> room(Function function, Handle layout, const Item &added,
                             const Budget &budget) const {
        const gridfit_item raw = added.get();
        detail::Call<gridfit_sort_options> call(budget);
        std::vector<gridfit_change> changes(size() + 1);
        size_t count = 0;
        if (!check(call.finish(
                function(layout, &raw, &call.options, changes.data(), changes.size(), &count)))) {
            return std::nullopt;
        }
        Room made{changes[count - 1].item.pose, {}};
        for (size_t i = 0; i + 1 < count; i++) {
            made.moves.push_back({changes[i].item.id, changes[i].item.pose});
        }
        return made;
    }

    gridfit_status sort_with(const gridfit_item *extra, const Budget &budget) {
        detail::Call<gridfit_sort_options> call(budget);
        return call.finish(gridfit_layout_sort(get(), extra, &call.options));
    }

    detail::Cloned<gridfit_layout, gridfit_layout_copy> layout_;
};

} // namespace gridfit

#endif
