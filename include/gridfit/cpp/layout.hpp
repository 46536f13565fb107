// Layouts: boards that know which item lies where. A call that answers no changes nothing.
#ifndef GRIDFIT_CPP_LAYOUT_HPP
#define GRIDFIT_CPP_LAYOUT_HPP

#include "gridfit/cpp/board.hpp"

namespace gridfit {

// The number that a layout gave a zone.
enum class Zone : uint16_t { none = 0 };

using Neighbour = gridfit_neighbour;

struct Item {
    uint64_t id;
    Shape shape;
    Allow allow = as_given;
    Pose pose = {};
    bool pinned = false;
    Zone zone = Zone::none;

    static Item copy_of(const gridfit_item &item) {
        return {item.id,   Shape::copy_of(item.shape), Allow{item.allow & GRIDFIT_ALLOW_ALL},
                item.pose, item.pinned != 0,           Zone(GRIDFIT_ZONE_OF(item.allow))};
    }
    // It borrows the shape.
    gridfit_item get() const {
        return {id, shape.get(), pose, uint32_t(allow) | GRIDFIT_IN_ZONE(uint32_t(zone)), pinned,
                0};
    }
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

    // Items and the board are copies, which do not follow later changes.
    std::vector<Item> items() const {
        size_t count = 0;
        const gridfit_item *held = gridfit_layout_items(get(), &count);
        std::vector<Item> copies;
        std::transform(held, held + count, std::back_inserter(copies), Item::copy_of);
        return copies;
    }
    std::optional<Item> item(uint64_t id) const { return copy(gridfit_layout_get(get(), id)); }
    std::optional<Item> at(int32_t row, int32_t col) const {
        return copy(gridfit_layout_at(get(), row, col));
    }
    Board board() const { return Board::copy_of(gridfit_layout_board(get())); }

    size_t size() const {
        size_t count = 0;
        gridfit_layout_items(get(), &count);
        return count;
    }
    bool contains(uint64_t id) const { return gridfit_layout_get(get(), id) != nullptr; }
    const gridfit_layout *get() const { return layout_.get(); }
    gridfit_layout *get() { return layout_.get(); }

    // The cells of a shape at a pose, to which items can be confined.
    Zone add_zone(const Shape &cells, Pose pose = {}) {
        uint32_t zone = 0;
        detail::require(gridfit_layout_add_zone(get(), cells.get(), pose, &zone));
        return Zone(zone);
    }

    // Where an item could go. If one with its id is in the layout, that one's cells count as free.
    bool fits(const Item &asked) const {
        const gridfit_item raw = asked.get();
        return check(gridfit_layout_test(get(), &raw));
    }
    std::vector<uint64_t> blockers(const Item &asked) const {
        const gridfit_item raw = asked.get();
        std::vector<uint64_t> ids(size());
        size_t count = 0;
        check(gridfit_layout_blockers(get(), &raw, ids.data(), ids.size(), &count));
        ids.resize(count);
        return ids;
    }
    // Those that share a side with it, or with `corners` a corner too.
    std::vector<Neighbour> neighbours(const Item &asked, bool corners = false) const {
        const gridfit_item raw = asked.get();
        std::vector<Neighbour> nearby(size());
        size_t count = 0;
        check(
            gridfit_layout_neighbours(get(), &raw, corners, nearby.data(), nearby.size(), &count));
        nearby.resize(count);
        return nearby;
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
