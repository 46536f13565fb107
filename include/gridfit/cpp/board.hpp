// Boards: mutable rectangles of free and taken cells. A copy has cells of its own.
#ifndef GRIDFIT_CPP_BOARD_HPP
#define GRIDFIT_CPP_BOARD_HPP

#include "gridfit/cpp/find.hpp"
#include "gridfit/cpp/shape.hpp"

namespace gridfit {

// The free regions of a board, numbered from 1 in row order.
struct Regions {
    std::vector<std::vector<int32_t>> labels; // at [row][col]; 0 for a taken cell
    std::vector<int64_t> areas;               // that of region n is at n - 1
};

class Board {
public:
    Board(int32_t rows, int32_t cols)
        : board_(detail::make<gridfit_board>(gridfit_board_create, rows, cols, nullptr)) {}

    // The elements that are not zero are taken, as is NaN.
    static Board from_view(const View &mask) {
        return Board(detail::make<gridfit_board>(gridfit_board_from_view, mask.get(), nullptr));
    }
    // Or those that `filled`, `threshold`, `invert` and `region` pick. NaN is always taken.
    static Board from_view(const View &mask, const ReadOptions &given) {
        const gridfit_read_options options = detail::lower(given);
        return Board(detail::make<gridfit_board>(gridfit_board_from_view, mask.get(), &options));
    }
    static Board copy_of(const gridfit_board *board) {
        return Board(detail::make<gridfit_board>(gridfit_board_copy, board));
    }
    // Any picture of docs/formats.md, such as "..#/#..".
    static Board parse(std::string_view text, const ReadOptions &options = {}) {
        return Board(detail::parse<gridfit_board>(gridfit_board_parse, text, options));
    }

    // The next rows x cols cells: 1 or # if taken, 0 or . if free, together or apart.
    static Board read(std::istream &in, int32_t rows, int32_t cols) {
        gridfit_board *board = nullptr;
        detail::Words(in, int64_t(rows) * cols, detail::Words::cell)
            .read(gridfit_reader_board, rows, cols, &board);
        return Board(detail::Owned<gridfit_board>(board));
    }
    // The same after its size, rows first.
    static Board read(std::istream &in) {
        const Size size = detail::read_size(in);
        return read(in, size.rows, size.cols);
    }

    int32_t rows() const { return gridfit_board_rows(get()); }
    int32_t cols() const { return gridfit_board_cols(get()); }
    int64_t taken() const { return gridfit_board_taken(get()); }
    bool taken(int32_t row, int32_t col) const { return gridfit_board_get(get(), row, col); }
    int32_t row_taken(int32_t row) const { return gridfit_board_row_taken(get(), row); }
    std::string text() const { return detail::text_of(gridfit_board_text, get()); }
    std::vector<std::vector<uint8_t>> mask() const {
        std::vector<uint8_t> bytes(size_t(rows()) * size_t(cols()));
        check(gridfit_board_export(get(), bytes.data(), bytes.size()));
        return detail::nest(bytes, cols());
    }
    const gridfit_board *get() const { return board_.get(); }
    gridfit_board *get() { return board_.get(); }

    // Outside the board, these throw GRIDFIT_OUT_OF_BOUNDS.
    void set(int32_t row, int32_t col, bool take = true) {
        detail::require(gridfit_board_set(get(), row, col, take));
    }
    void remove_row(int32_t row) { detail::require(gridfit_board_remove_row(get(), row)); }
    void erase(const Shape &shape, Pose pose) {
        detail::require(gridfit_board_erase(get(), shape.get(), pose));
    }

    void clear() { check(gridfit_board_clear(get())); }
    void invert() { check(gridfit_board_invert(get())); }
    void paint(const Shape &shape, Pose pose, bool take = true) {
        check(gridfit_board_paint(get(), shape.get(), pose, take));
    }

    // Boards as sets of taken cells. Two of different sizes are unequal, and joining them throws.
    // Unlike `=`, `assign` needs the same size, and never allocates.
    void assign(const Board &from) { require_size(gridfit_board_assign(get(), from.get())); }
    Board &operator|=(const Board &other) { return combine(other, GRIDFIT_COMBINE_OR); }
    Board &operator&=(const Board &other) { return combine(other, GRIDFIT_COMBINE_AND); }
    Board &operator^=(const Board &other) { return combine(other, GRIDFIT_COMBINE_XOR); }
    Board &operator-=(const Board &other) { return combine(other, GRIDFIT_COMBINE_MINUS); }
    friend Board operator|(Board a, const Board &b) { return std::move(a |= b); }
    friend Board operator&(Board a, const Board &b) { return std::move(a &= b); }
    friend Board operator^(Board a, const Board &b) { return std::move(a ^= b); }
    friend Board operator-(Board a, const Board &b) { return std::move(a -= b); }
    friend Board operator~(Board board) {
        board.invert();
        return board;
    }
    friend bool operator==(const Board &a, const Board &b) {
        return gridfit_board_equal(a.get(), b.get());
    }
    friend bool operator!=(const Board &a, const Board &b) { return !(a == b); }
    uint64_t hash() const { return gridfit_board_hash(get()); }

    // A new board, with every cell taken that is within so many steps of a taken one.
    [[nodiscard]] Board grow(int32_t cells = 1, bool corners = false) const {
        Board grown = *this;
        check(gridfit_board_grow(grown.get(), cells, corners));
        return grown;
    }

    Regions regions(bool corners = false) const {
        std::vector<int32_t> labels(size_t(rows()) * size_t(cols()));
        const size_t most = (labels.size() + 1) / 2; // as on a chessboard
        const std::unique_ptr<int64_t[]> areas(new int64_t[most]);
        size_t count = 0;
        check(gridfit_board_regions(get(), corners, labels.data(), labels.size(), areas.get(), most,
                                    &count));
        return {detail::nest(labels, cols()), {areas.get(), areas.get() + count}};
    }

    bool fits(const Shape &shape, Pose pose) const {
        return check(gridfit_board_test(get(), shape.get(), pose));
    }
    // False, and no change, unless it fits.
    bool place(const Shape &shape, Pose pose) {
        return check(gridfit_board_place(get(), shape.get(), pose));
    }
    int64_t overlap(const Shape &shape, Pose pose) const {
        int64_t count = 0;
        check(gridfit_board_overlap(get(), shape.get(), pose, &count, nullptr));
        return count;
    }

    // First fit. These two link none of the other orders.
    std::optional<Pose> find(const Shape &shape, Allow allow = as_given) const {
        Pose pose{};
        return detail::when(
            check(gridfit_board_first_fit(get(), shape.get(), uint32_t(allow), &pose)), pose);
    }
    // Finds a pose, and places the shape there.
    std::optional<Pose> insert(const Shape &shape, Allow allow = as_given) {
        Pose pose{};
        return detail::when(check(gridfit_board_insert(get(), shape.get(), uint32_t(allow), &pose)),
                            pose);
    }

    std::optional<Pose> find(const Shape &shape, const FindOptions &options) const {
        return detail::find(options, gridfit_board_find, get(), shape.get());
    }
    std::optional<Pose> insert(const Shape &shape, const FindOptions &options) {
        return detail::find(options, gridfit_board_place_best, get(), shape.get());
    }

    Map fit_map(const Shape &shape, Allow allow = as_given) const {
        return fit_map(shape, FindOptions{allow});
    }
    Map fit_map(const Shape &shape, const FindOptions &options) const {
        return detail::fit_map(get(), shape, options, gridfit_board_fit_map, get(), shape.get());
    }

    friend std::ostream &operator<<(std::ostream &out, const Board &board) {
        return out << board.text();
    }

private:
    explicit Board(detail::Owned<gridfit_board> board) : board_(std::move(board)) {}

    static void require_size(gridfit_status status) {
        if (status != GRIDFIT_OK) {
            throw Error(status, "the boards must have the same size");
        }
    }
    Board &combine(const Board &other, uint32_t operation) {
        require_size(gridfit_board_combine(get(), other.get(), operation));
        return *this;
    }

    detail::Cloned<gridfit_board, gridfit_board_copy> board_;
};

} // namespace gridfit

template <> struct std::hash<gridfit::Board> {
    size_t operator()(const gridfit::Board &board) const noexcept { return size_t(board.hash()); }
};

#endif
