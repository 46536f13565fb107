// Two-dimensional arrays: the way in for masks and weights.
#ifndef GRIDFIT_CPP_VIEW_HPP
#define GRIDFIT_CPP_VIEW_HPP

#include <algorithm>
#include <initializer_list>
#include <type_traits>

#include "gridfit/cpp/input.hpp"

namespace gridfit {

// Cheap to copy. It keeps its own copy of nested rows, and borrows any other array.
class View {
public:
    View(const gridfit_view &view) : view_(view) {}

    // A packed array of one of the element types of view.h, row after row.
    template <class T>
    View(const T *data, int32_t rows, int32_t cols)
        : view_(gridfit_view_of(data, type_of(data), rows, cols)) {}

    // Rows of one length. An integer that does not fit in int32_t is GRIDFIT_ERROR_LIMIT.
    template <class T> View(const std::vector<std::vector<T>> &rows) { copy<T>(rows); }
    template <class T> View(std::initializer_list<std::initializer_list<T>> rows) { copy<T>(rows); }

    int32_t rows() const { return view_.rows; }
    int32_t cols() const { return view_.cols; }
    bool is_real() const { return view_.type == GRIDFIT_F32 || view_.type == GRIDFIT_F64; }
    const gridfit_view *get() const { return &view_; }
    // The elements of get() are the weights times 10 to this power. Only C calls need to know.
    int32_t decimal_places() const { return places_; }

protected:
    View(const gridfit_view &view, std::shared_ptr<const void> owner, int32_t places)
        : view_(view), owner_(std::move(owner)), places_(places) {}

private:
    static gridfit_type type_of(const uint8_t *) { return GRIDFIT_U8; }
    static gridfit_type type_of(const int16_t *) { return GRIDFIT_I16; }
    static gridfit_type type_of(const uint16_t *) { return GRIDFIT_U16; }
    static gridfit_type type_of(const int32_t *) { return GRIDFIT_I32; }
    static gridfit_type type_of(const float *) { return GRIDFIT_F32; }
    static gridfit_type type_of(const double *) { return GRIDFIT_F64; }

    template <class T> static auto element(T value) {
        static_assert(std::is_arithmetic_v<T> && !std::is_same_v<T, char>,
                      "elements are numbers; for characters, use parse()");
        if constexpr (std::is_floating_point_v<T>) {
            return double(value);
        } else if constexpr (std::is_same_v<T, uint8_t> || std::is_same_v<T, bool>) {
            return uint8_t(value);
        } else {
            const auto narrow = int32_t(value);
            if (T(narrow) != value || (std::is_unsigned_v<T> && narrow < 0)) {
                throw Error(GRIDFIT_ERROR_LIMIT, "an element does not fit in 32 bits");
            }
            return narrow;
        }
    }

    template <class T, class Rows> void copy(const Rows &rows) {
        const size_t cols = rows.size() ? rows.begin()->size() : 0;
        if (rows.size() > GRIDFIT_MAX_SIDE || cols > GRIDFIT_MAX_SIDE) {
            throw Error(GRIDFIT_ERROR_LIMIT);
        }
        for (const auto &row : rows) {
            if (row.size() != cols) {
                throw Error(GRIDFIT_ERROR_ARGUMENT, "the rows differ in length");
            }
        }
        using Element = decltype(element(T()));
        const auto cells = std::make_shared<std::vector<Element>>(rows.size() * cols);
        auto to = cells->begin();
        for (const auto &row : rows) {
            if constexpr (std::is_same_v<T, Element>) {
                to = std::copy(row.begin(), row.end(), to);
            } else {
                to = std::transform(row.begin(), row.end(), to, [](T at) { return element(at); });
            }
        }
        view_ = View(cells->data(), int32_t(rows.size()), int32_t(cols)).view_;
        owner_ = cells;
    }

    gridfit_view view_{};
    std::shared_ptr<const void> owner_;
    int32_t places_ = 0;
};

// A view that was read from text.
class Weights : public View {
public:
    // Any table or image of docs/formats.md.
    static Weights parse(std::string_view text, const ReadOptions &options = {}) {
        const std::shared_ptr<gridfit_weights> table =
            detail::parse<gridfit_weights>(gridfit_weights_parse, text, options);
        Weights weights(gridfit_weights_view(table.get()), table,
                        gridfit_weights_decimals(table.get()));
        weights.missing_ = gridfit_weights_missing(table.get());
        return weights;
    }

    // The next rows x cols integers.
    static Weights read(std::istream &in, int32_t rows, int32_t cols) {
        const auto words =
            std::make_shared<detail::Words>(in, int64_t(rows) * cols, detail::Words::number);
        gridfit_view view{};
        words->read(gridfit_reader_weights, rows, cols, &view);
        return Weights(view, words, 0);
    }
    // The same after its size, rows first.
    static Weights read(std::istream &in) {
        const Size size = detail::read_size(in);
        return read(in, size.rows, size.cols);
    }

    int64_t missing() const { return missing_; }

private:
    Weights(const gridfit_view &view, std::shared_ptr<const void> owner, int32_t places)
        : View(view, std::move(owner), places) {}

    int64_t missing_ = 0;
};

} // namespace gridfit

#endif
