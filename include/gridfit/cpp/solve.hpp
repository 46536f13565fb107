// The smallest box for two shapes, packing, tiling, and pictures of their results.
#ifndef GRIDFIT_CPP_SOLVE_HPP
#define GRIDFIT_CPP_SOLVE_HPP

#include "gridfit/cpp/board.hpp"
#include "gridfit/cpp/pieces.hpp"
#include "gridfit/cpp/view.hpp"

namespace gridfit {

using Box = gridfit_box;
using Placement = gridfit_placement;

// `allow` orients the second shape.
inline Box smallest_box(const Shape &first, const Shape &second, Allow allow = as_given,
                        const Budget &budget = {}) {
    detail::Call<gridfit_box_options> call(budget);
    call.options.allow = uint32_t(allow);
    Box box{};
    detail::require(call.finish(gridfit_box_pair(first.get(), second.get(), &call.options, &box)));
    return box;
}

// A copy of a gridfit_result. It is true if its status is GRIDFIT_OK.
struct Result {
    explicit Result(const gridfit_result *result, detail::FixedPoint units = detail::FixedPoint())
        : status(gridfit_result_status(result)), proof(gridfit_result_proof(result)),
          rows(gridfit_result_rows(result, 0)), cols(gridfit_result_cols(result, 0)),
          objective(
              units.whole(gridfit_result_objective(result), gridfit_result_real_objective(result))),
          bound(units.whole(gridfit_result_bound(result), gridfit_result_real_bound(result))),
          real_objective(units.real(gridfit_result_real_objective(result))),
          real_bound(units.real(gridfit_result_real_bound(result))),
          count(gridfit_result_count(result)) {
        for (uint32_t page = 0; page < gridfit_result_pages(result); page++) {
            pages.push_back({gridfit_result_rows(result, page), gridfit_result_cols(result, page)});
        }
        size_t length = 0;
        const Placement *placed = gridfit_result_placements(result, &length);
        placements.assign(placed, placed + length);
        const uint32_t *left = gridfit_result_unplaced(result, &length);
        unplaced.assign(left, left + length);
    }

    explicit operator bool() const { return status == GRIDFIT_OK; }
    bool stopped() const { return status == GRIDFIT_STOPPED; }
    bool proven() const { return proof != GRIDFIT_PROOF_NONE; }
    bool complete() const { return proven(); } // of a count: if not, there are at least so many
    const char *reason() const { return gridfit_proof_text(proof); }

    gridfit_status status;
    gridfit_proof proof;
    int32_t rows, cols; // of the first page
    Whole objective;    // of a tiling that has one
    Whole bound;        // an objective that no tiling beats, or an area that no packing goes below
    double real_objective, real_bound; // the same, also where weights add up to a fraction
    uint64_t count;                    // from tiling: the solutions found
    std::vector<Size> pages;
    std::vector<Placement> placements;
    std::vector<uint32_t> unplaced; // the piece of each copy that has no place
};

struct PackOptions {
    Allow allow = {};
    int32_t rows = 0, cols = 0;
    int32_t max_rows = 0, max_cols = 0;
    double max_aspect = 0;
    int32_t gap = 0, margin = 0, align = 0;
    bool power_of_two = false, pages = false, fill_holes = false, boxes = false;
    uint64_t seed = 0;
    Budget budget = {};
};

enum class Objective : uint32_t {
    none = 0,
    pieces = GRIDFIT_OBJECTIVE_PIECES,
    cells = GRIDFIT_OBJECTIVE_CELLS,
    value = GRIDFIT_OBJECTIVE_VALUE, // of each Piece
    weight = GRIDFIT_OBJECTIVE_WEIGHT
};

namespace detail {

// An Objective, with the C call that serves it. Only the constructor that takes one names
// gridfit_tile, so a program that sets no objective does not link the search for the best solution.
class Aim {
public:
    constexpr Aim() = default;
    constexpr Aim(Objective objective) : objective_(objective), tile_(gridfit_tile) {}

    constexpr operator Objective() const { return objective_; }
    constexpr auto tile() const { return tile_; }

private:
    Objective objective_ = Objective::none;
    decltype(&gridfit_tile) tile_ = gridfit_tile_any;
};

} // namespace detail

struct TileOptions {
    Allow allow = {};
    bool loose = false, count = false, distinct = false;
    int32_t gap = 0, margin = 0;
    uint32_t part = 0, parts = 0;
    detail::Aim maximize = {}, minimize = {}; // each is set and read as an Objective
    std::optional<View> weights = {};
    std::function<bool(const Result &)> visit = {}; // gets every solution; false stops
    uint64_t seed = 0;
    uint64_t limit = 0;                // a count or a visit ends at so many solutions
    std::vector<Placement> given = {}; // copies that are placed already, as in a Result
    Budget budget = {};
};

namespace detail {

// Calls a solver, which has a result to give even when it is stopped.
template <class Options, class Function, class... Arguments>
Result solve(const Call<Options> &call, Function function, Arguments... arguments) {
    gridfit_result *made = nullptr;
    const gridfit_status status = function(arguments..., &made);
    const Owned<gridfit_result> result(made);
    if (call.finish(status) != GRIDFIT_STOPPED) {
        check(status);
    }
    return Result(made, call.units);
}

constexpr uint32_t flag(bool wanted, uint32_t bit) {
    return wanted ? bit : 0;
}

// Names the options that do not go together, for which C has only a status.
inline void refuse_conflicts(const TileOptions &asked) {
    const bool most = asked.maximize != Objective::none, least = asked.minimize != Objective::none;
    const bool weighed = asked.maximize == Objective::weight || asked.minimize == Objective::weight;
    const bool counts = asked.count || asked.distinct || asked.limit;
    const bool in_order = asked.visit || asked.parts > 1;
    refuse_if(most && least, "give maximize or minimize, not both");
    refuse_if((most || least) && (counts || in_order),
              "an objective takes no count, distinct, limit, visit or parts");
    refuse_if(weighed != asked.weights.has_value(),
              "weights and Objective::weight go only together");
    refuse_if((asked.gap || asked.margin) && !asked.loose, "a gap or a margin needs loose");
    refuse_if(asked.part && asked.part >= asked.parts, "part counts from 0, and is below parts");
    refuse_if(asked.seed && (in_order || (counts && !asked.limit)),
              "a visit, parts and a count with no limit take no seed");
}

} // namespace detail

inline Result pack(const Pieces &pieces, const PackOptions &given = {}) {
    detail::Call<gridfit_pack_options> call(given.budget);
    call.options.allow = uint32_t(given.allow);
    call.options.rows = given.rows;
    call.options.cols = given.cols;
    call.options.max_rows = given.max_rows;
    call.options.max_cols = given.max_cols;
    call.options.max_aspect = given.max_aspect;
    call.options.gap = given.gap;
    call.options.margin = given.margin;
    call.options.align = given.align;
    call.options.seed = given.seed;
    call.options.flags = detail::flag(given.power_of_two, GRIDFIT_PACK_POWER_OF_TWO) |
                         detail::flag(given.pages, GRIDFIT_PACK_PAGES) |
                         detail::flag(given.fill_holes, GRIDFIT_PACK_FILL_HOLES) |
                         detail::flag(given.boxes, GRIDFIT_PACK_BOXES);
    return detail::solve(call, gridfit_pack, pieces.get(given.allow).data(), pieces.size(),
                         &call.options);
}
inline Result pack(const Pieces &pieces, Allow allow) {
    return pack(pieces, PackOptions{allow});
}

inline Result tile(const Board &board, const Pieces &pieces, const TileOptions &asked = {}) {
    struct TileCall : detail::Call<gridfit_tile_options> {
        explicit TileCall(const TileOptions &from) : Call(from.budget), visit(from.visit) {}
        static bool see(void *user, const gridfit_result *solution) {
            TileCall &self = *static_cast<TileCall *>(user);
            return self.run([&] { return self.visit(Result(solution)); });
        }
        const std::function<bool(const Result &)> &visit;
    } call(asked);
    detail::refuse_conflicts(asked);
    if (asked.weights) {
        call.units = detail::FixedPoint(asked.weights->decimal_places());
    }
    call.options.allow = uint32_t(asked.allow);
    call.options.gap = asked.gap;
    call.options.margin = asked.margin;
    call.options.part = asked.part;
    call.options.parts = asked.parts;
    call.options.seed = asked.seed;
    std::vector<int64_t> values;
    for (const Piece &piece : pieces) {
        values.push_back(piece.value);
    }
    call.options.maximize = uint32_t(Objective(asked.maximize));
    call.options.minimize = uint32_t(Objective(asked.minimize));
    call.options.values = values.data();
    call.options.weights = asked.weights ? asked.weights->get() : nullptr;
    call.options.visit = asked.visit ? TileCall::see : nullptr;
    call.options.user = &call;
    call.options.flags = detail::flag(asked.loose, GRIDFIT_TILE_LOOSE) |
                         detail::flag(asked.count, GRIDFIT_TILE_COUNT) |
                         detail::flag(asked.distinct, GRIDFIT_TILE_DISTINCT);
    const detail::Aim &aim = asked.maximize != Objective::none ? asked.maximize : asked.minimize;
    gridfit_error error{};
    call.options.limit = asked.limit;
    call.options.given = asked.given.data();
    call.options.given_count = asked.given.size();
    call.options.error = &error;
    const auto search = [&](auto... arguments) {
        const gridfit_status status = aim.tile()(arguments...);
        if (error.message[0] != '\0') {
            throw Error(status, "given[" + std::to_string(error.offset) + "]: " + error.message);
        }
        return status;
    };
    return detail::solve(call, search, board.get(), pieces.get(asked.allow).data(), pieces.size(),
                         &call.options);
}
inline Result tile(const Board &board, const Pieces &pieces, Allow allow) {
    return tile(board, pieces, TileOptions{allow});
}

enum class Format : uint32_t {
    text = GRIDFIT_DRAW_TEXT,
    ansi = GRIDFIT_DRAW_ANSI,
    svg = GRIDFIT_DRAW_SVG,
    ppm = GRIDFIT_DRAW_PPM
};

struct DrawOptions {
    Format format = Format::text;
    const Board *board = nullptr; // its taken cells are drawn as blocked
    uint32_t page = 0;
    uint32_t scale = 0;
};

// One page of a result, from the pieces that gave it.
inline std::string draw(const Result &result, const Pieces &pieces, const DrawOptions &given = {}) {
    struct Picture : detail::Guard {
        std::string bytes;
        static bool append(void *user, const char *more, size_t length) {
            Picture &self = *static_cast<Picture *>(user);
            return self.run([&] {
                self.bytes.append(more, length);
                return true;
            });
        }
    } picture;
    const auto set = detail::make<gridfit_set>(gridfit_set_create, nullptr);
    // A set copies its shapes, so it gets only those of this page. Copies of a piece lie together.
    std::vector<Placement> shown;
    size_t last = SIZE_MAX;
    for (const Placement &at : result.placements) {
        if (at.page != given.page) {
            continue;
        }
        detail::refuse_if(at.piece >= pieces.size(), "the result has more pieces than were given");
        if (at.piece != last) {
            last = at.piece;
            check(gridfit_set_add(set.get(), pieces[last].get(), pieces[last].name.c_str()));
        }
        shown.push_back({uint32_t(gridfit_set_count(set.get()) - 1), at.page, at.pose});
    }
    auto options = GRIDFIT_DRAW_OPTIONS();
    options.format = uint32_t(given.format);
    options.board = given.board ? given.board->get() : nullptr;
    options.page = given.page;
    options.scale = given.scale;
    const Size size = given.page < result.pages.size() ? result.pages[given.page] : Size{};
    detail::require(
        picture.finish(gridfit_draw(size.rows, size.cols, set.get(), shown.data(), shown.size(),
                                    &options, Picture::append, &picture)));
    return std::move(picture.bytes);
}

} // namespace gridfit

#endif
