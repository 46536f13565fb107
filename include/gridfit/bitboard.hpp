// The bitboard for C++17: a small board as a value, for a loop that you write. Each call forwards
// to the C function of its name, whose comment in bitboard.h is its contract.
//
//     using Well = gridfit::Bitboard<20, 10>;
//     for (auto &shape : Well::shapes("###/.#.", gridfit::rotations))
//         for (auto [row, col] : well.drop_map(shape))
//             consider((well | Well::at(shape, row, col)).clear_rows());
//
// It needs no linking. Only the calls that make a board or shapes can throw, with gridfit::Error.
// To convert to or from a Board or a Shape, include gridfit.hpp too, and link the library.
#ifndef GRIDFIT_BITBOARD_HPP
#define GRIDFIT_BITBOARD_HPP

#include <cstdio>
#include <cstdlib>
#include <iterator>
#include <optional>
#include <string_view>

#include "gridfit/cpp/pose.hpp"

#include "gridfit/bitboard/begin.h"

// The members that the standard library calls are not forced inline. Its templates could not take
// them in if `#pragma GCC target` came between its headers and this one.
#ifdef __GNUC__
#define GF_MEMBER __attribute__((always_inline))
#else
#define GF_MEMBER
#endif

namespace gridfit {

class Board;
class Shape;

namespace detail {

// The C bitboard of one size, under the name `bits`.
template <int32_t Rows, int32_t Cols> struct BitboardCore {
#define GRIDFIT_BITBOARD bits
#define GRIDFIT_BITBOARD_ROWS Rows
#define GRIDFIT_BITBOARD_COLS Cols
#include "gridfit/bitboard/types.h"

#include "gridfit/bitboard/operations.h"
};

// A picture's text. Unlike a std::string_view, it can be made from NULL, which is then refused.
struct PictureText {
    PictureText(std::string_view text) : data(text.empty() ? "" : text.data()), size(text.size()) {
    }
    PictureText(const std::string &text) : data(text.data()), size(text.size()) {
    }
    PictureText(const char *text) : data(text), size(text ? strlen(text) : 0) {
    }

    const char *data;
    size_t size;
};

// A program that is built without exceptions ends with the message instead.
inline void require_made(gridfit_status status, const gridfit_error &error) {
    if (status == GRIDFIT_OK) {
        return;
    }
    std::string message = error.message;
    if (status == GRIDFIT_ERROR_SYNTAX) {
        message = std::to_string(error.line) + ":" + std::to_string(error.column) + ": " + message;
    }
#if defined(__cpp_exceptions) || defined(_CPPUNWIND)
    throw Error(status, message);
#else
    std::fprintf(stderr, "gridfit: %s\n", message.c_str());
    std::abort();
#endif
}

} // namespace detail

template <int32_t Rows, int32_t Cols> class Bitboard {
    static_assert(Rows >= 1 && Rows <= 64 && Cols >= 1 && Cols <= 64, "each side must be 1 to 64");
    using Core = detail::BitboardCore<Rows, Cols>;
    using Bits = typename Core::bits;

  public:
    static constexpr int32_t rows = Rows, cols = Cols;

    // One orientation of a shape. It has `rows`, `cols`, `area` and `orientation` to read, and
    // at(shape, 0, 0) gives its cells.
    using Shape = typename Core::bits_shape;

    // The distinct orientations of a shape, lowest first.
    class Shapes {
      public:
        size_t size() const {
            return size_t(list_.count);
        }
        bool empty() const {
            return list_.count == 0;
        }
        const Shape *begin() const {
            return list_.shapes;
        }
        const Shape *end() const {
            return list_.shapes + list_.count;
        }
        // Past the end is a shape that fits nowhere.
        const Shape &operator[](size_t index) const {
            static constexpr Shape none{};
            return index < GRIDFIT_ORIENTATIONS ? list_.shapes[index] : none;
        }

      private:
        friend Bitboard;
        typename Core::bits_shape_list list_{};
    };

    // Making a board.

    constexpr Bitboard() = default;
    GF_MEMBER static constexpr Bitboard cell(int32_t row, int32_t col) {
        return Core::bits_cell(row, col);
    }
    GF_MEMBER static constexpr Bitboard rect(int32_t row, int32_t col, int32_t height,
                                             int32_t width) {
        return Core::bits_rect(row, col, height, width);
    }
    GF_MEMBER static Bitboard at(const Shape &shape, int32_t row, int32_t col) {
        return Core::bits_at(&shape, row, col);
    }
    static Bitboard from_bytes(const uint8_t *cells, int32_t height = Rows, int32_t width = Cols) {
        return Core::bits_from_bytes(cells, height, width);
    }
    static Bitboard parse(detail::PictureText text) {
        Bitboard board;
        gridfit_error error;
        detail::require_made(Core::bits_parse_span(text.data, text.size, &board.bits_, &error),
                             error);
        return board;
    }
    std::string text() const {
        std::string text(Core::bits_text(bits_, nullptr, 0), '\0');
        Core::bits_text(bits_, text.data(), text.size() + 1);
        return text;
    }
    template <class Traits>
    friend std::basic_ostream<char, Traits> &operator<<(std::basic_ostream<char, Traits> &out,
                                                        const Bitboard &board) {
        return out << board.text();
    }

    // Preparing shapes.

    static Shapes shapes(detail::PictureText text, Allow allow = as_given) {
        Shapes made;
        gridfit_error error;
        detail::require_made(
            Core::bits_shapes_from_span(text.data, text.size, uint32_t(allow), &made.list_, &error),
            error);
        return made;
    }
    static Shapes shapes(const uint8_t *cells, int32_t height, int32_t width,
                         Allow allow = as_given) {
        Shapes made;
        gridfit_error error;
        detail::require_made(Core::bits_shapes_from_picture(gridfit_bb_bytes(cells, height, width),
                                                            uint32_t(allow), &made.list_, &error),
                             error);
        return made;
    }

    // A board as a set of cells.

    GF_MEMBER constexpr Bitboard operator&(const Bitboard &other) const {
        return Core::bits_and(bits_, other.bits_);
    }
    GF_MEMBER constexpr Bitboard operator|(const Bitboard &other) const {
        return Core::bits_or(bits_, other.bits_);
    }
    GF_MEMBER constexpr Bitboard operator^(const Bitboard &other) const {
        return Core::bits_xor(bits_, other.bits_);
    }
    GF_MEMBER constexpr Bitboard operator-(const Bitboard &other) const {
        return Core::bits_minus(bits_, other.bits_);
    }
    GF_MEMBER constexpr Bitboard operator~() const {
        return Core::bits_not(bits_);
    }
    GF_MEMBER constexpr Bitboard &operator&=(const Bitboard &other) {
        return *this = *this & other;
    }
    GF_MEMBER constexpr Bitboard &operator|=(const Bitboard &other) {
        return *this = *this | other;
    }
    GF_MEMBER constexpr Bitboard &operator^=(const Bitboard &other) {
        return *this = *this ^ other;
    }
    GF_MEMBER constexpr Bitboard &operator-=(const Bitboard &other) {
        return *this = *this - other;
    }
    constexpr bool operator==(const Bitboard &other) const {
        return Core::bits_equal(bits_, other.bits_);
    }
    constexpr bool operator!=(const Bitboard &other) const {
        return !(*this == other);
    }
    // An order for std::map and sorting: the greater has the first cell in which the two differ.
    constexpr bool operator<(const Bitboard &other) const {
        const Cell differs = (*this ^ other).first();
        return other.get(differs.row, differs.col);
    }
    constexpr explicit operator bool() const {
        return Core::bits_any(bits_);
    }
    GF_MEMBER constexpr int32_t count() const {
        return Core::bits_count(bits_);
    }
    GF_MEMBER constexpr uint64_t hash() const {
        return Core::bits_hash(bits_);
    }
    GF_MEMBER constexpr bool get(int32_t row, int32_t col) const {
        return Core::bits_get(&bits_, row, col);
    }
    GF_MEMBER constexpr void set(int32_t row, int32_t col, bool take = true) {
        Core::bits_set(&bits_, row, col, take);
    }
    GF_MEMBER constexpr uint64_t row(int32_t index) const {
        return Core::bits_row(&bits_, index);
    }
    GF_MEMBER constexpr Cell first() const {
        return Core::bits_first(bits_);
    }
    GF_MEMBER Cell nth(int32_t index) const {
        return Core::bits_nth(bits_, index);
    }

    // The cells in row order. The board must outlive its iterators, as it does in a `for`.
    class Iterator {
      public:
        using iterator_category = std::input_iterator_tag;
        using value_type = Cell;
        using difference_type = ptrdiff_t;
        using pointer = void;
        using reference = Cell;

        Iterator() = default;
        Cell operator*() const {
            return {cursor_.row, cursor_.col};
        }
        Iterator &operator++() {
            more_ = Core::bits_next(board_, &cursor_);
            return *this;
        }
        Iterator operator++(signed) { // a contest's macro may have redefined `int`
            const Iterator before = *this;
            ++*this;
            return before;
        }
        bool operator==(const Iterator &other) const {
            return more_ == other.more_ && (!more_ || **this == *other);
        }
        bool operator!=(const Iterator &other) const {
            return !(*this == other);
        }

      private:
        friend Bitboard;
        const Bits *board_ = nullptr;
        gridfit_cursor cursor_{};
        bool more_ = false;
    };
    GF_MEMBER Iterator begin() const {
        Iterator start;
        start.board_ = &bits_;
        return ++start;
    }
    GF_MEMBER Iterator end() const {
        return {};
    }

    // Moving and spreading cells.

    GF_MEMBER constexpr Bitboard shift(int32_t down, int32_t right) const {
        return Core::bits_shift(bits_, down, right);
    }
    GF_MEMBER constexpr Bitboard grow(int32_t cells = 1, bool corners = false) const {
        return Core::bits_grow(bits_, cells, corners);
    }
    GF_MEMBER Bitboard flood(const Bitboard &seed) const {
        return Core::bits_flood(bits_, seed.bits_);
    }
    GF_MEMBER constexpr Bitboard shadow() const {
        return Core::bits_shadow(bits_);
    }
    GF_MEMBER constexpr Bitboard full_rows() const {
        return Core::bits_full_rows(bits_);
    }
    GF_MEMBER constexpr Bitboard full_cols() const {
        return Core::bits_full_cols(bits_);
    }
    GF_MEMBER Bitboard clear_rows() const {
        return Core::bits_clear_rows(bits_);
    }

    // Placing shapes.

    GF_MEMBER bool fits(const Shape &shape, int32_t row, int32_t col) const {
        return Core::bits_fits(&bits_, &shape, row, col);
    }
    GF_MEMBER bool place(const Shape &shape, int32_t row, int32_t col) {
        return Core::bits_place(&bits_, &shape, row, col);
    }
    GF_MEMBER void erase(const Shape &shape, int32_t row, int32_t col) {
        Core::bits_erase(&bits_, &shape, row, col);
    }
    GF_MEMBER static void label(const Shape &shape, int32_t row, int32_t col, uint8_t *labels,
                                uint8_t value) {
        Core::bits_label(&shape, row, col, labels, value);
    }
    struct Fit : Pose {
        const Shape *shape; // in the list that was given
        Bitboard cells;     // those that the shape covers
    };
    GF_MEMBER std::optional<Fit> first_fit(const Shapes &list) const {
        const auto fit = Core::bits_first_fit(bits_, &list.list_);
        if (!fit.found) {
            return std::nullopt;
        }
        return Fit{fit.pose, fit.shape, fit.cells};
    }
    GF_MEMBER Bitboard fit_map(const Shape &shape) const {
        return Core::bits_fit_map(bits_, &shape);
    }
    GF_MEMBER Bitboard cover_map(const Shape &shape) const {
        return Core::bits_cover_map(bits_, &shape);
    }
    GF_MEMBER Bitboard drop_map(const Shape &shape) const {
        return Core::bits_drop_map(bits_, &shape);
    }
    size_t poses(Orientation orientation, Pose *to, size_t capacity) const {
        return Core::bits_poses(bits_, orientation, to, capacity);
    }

    class Room {
      public:
        explicit Room(const Bitboard &board = {}) {
            Core::bits_room(board.bits_, &table_);
        }
        GF_MEMBER Bitboard fit_map(const Shape &shape) const {
            return Core::bits_room_fit_map(&table_, &shape);
        }
        GF_MEMBER Bitboard cover_map(const Shape &shape) const {
            return Core::bits_room_cover_map(&table_, &shape);
        }

      private:
        alignas(64) typename Core::bits_room_table table_; // so that fewer loads cross a cache line
    };
    GF_MEMBER Room room() const {
        return Room(*this);
    }

    // To and from the library's Board and Shape. These are templates only so that this header does
    // not need theirs.

    template <class Library = Board> static Bitboard from_board(const Library &board) {
        return Core::bits_from_board(board.get());
    }
    template <class Library = Board> Library to_board() const {
        Library board(Rows, Cols);
        Core::bits_to_board(bits_, board.get());
        return board;
    }
    template <class Library, class = decltype(std::declval<Library>().area())>
    static Shapes shapes(const Library &shape, Allow allow = as_given) {
        Shapes made;
        const gridfit_status status =
            Core::bits_shapes_from_shape(shape.get(), uint32_t(allow), &made.list_);
        detail::require_made(status, {0, 0, 0, "allow is not a set of orientations"});
        return made;
    }
    template <class Library = gridfit::Shape> Library to_shape() const {
        return Library::from_cells({begin(), end()});
    }

  private:
    GF_MEMBER constexpr Bitboard(const Bits &bits) : bits_(bits) {
    }

    Bits bits_{};
};

} // namespace gridfit

template <int32_t Rows, int32_t Cols> struct std::hash<gridfit::Bitboard<Rows, Cols>> {
    size_t operator()(const gridfit::Bitboard<Rows, Cols> &board) const noexcept {
        return size_t(board.hash());
    }
};

#undef GF_MEMBER
#include "gridfit/bitboard/end.h"
#endif
