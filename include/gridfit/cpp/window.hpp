// Window sums: the total of the weights under a shape.
#ifndef GRIDFIT_CPP_WINDOW_HPP
#define GRIDFIT_CPP_WINDOW_HPP

#include "gridfit/cpp/board.hpp"
#include "gridfit/cpp/pieces.hpp"

namespace gridfit {

using Window = gridfit_window;

struct WindowOptions {
    Allow allow = {};
    bool smallest = false;
    bool disjoint = false;
    const Board *board = nullptr; // no window covers its taken cells
    Budget budget = {};
};

namespace detail {

struct WindowCall : Call<gridfit_window_options> {
    explicit WindowCall(const WindowOptions &given) : Call(given.budget) {
        options.allow = uint32_t(given.allow);
        options.smallest = given.smallest;
        options.disjoint = given.disjoint;
        options.board = given.board ? given.board->get() : nullptr;
    }
};

} // namespace detail

// Nothing if the shape reaches outside, or covers a missing weight.
inline std::optional<Window> window_at(const View &weights, const Shape &shape, Pose pose) {
    Window window{};
    return detail::when(check(gridfit_window_at(weights.get(), shape.get(), pose, &window)),
                        window);
}

inline std::optional<Window> best_window(const View &weights, const Pieces &pieces,
                                         const WindowOptions &options = {}) {
    detail::WindowCall call(options);
    Window window{};
    const gridfit_status status = gridfit_window_best(weights.get(), pieces.get().data(),
                                                      pieces.size(), &call.options, &window);
    return detail::when(check(call.finish(status)), window);
}
inline std::optional<Window> best_window(const View &weights, const Pieces &pieces, Allow allow) {
    return best_window(weights, pieces, WindowOptions{allow});
}

// Best first, and fewer than `wanted` if there are no more.
inline std::vector<Window> best_windows(const View &weights, const Pieces &pieces, size_t wanted,
                                        const WindowOptions &options = {}) {
    detail::WindowCall call(options);
    std::vector<Window> windows(std::min<size_t>(wanted, GRIDFIT_MAX_ITEMS)); // more is refused
    size_t found = 0;
    check(call.finish(gridfit_window_top(weights.get(), pieces.get().data(), pieces.size(),
                                         &call.options, windows.data(), wanted, &found)));
    windows.resize(found);
    return windows;
}

// The sum at each position, as sums[row][col]; empty if the shape is larger than the weights.
// Sum is int64_t for integer weights and double for real ones.
template <class Sum = int64_t>
std::vector<std::vector<Sum>> window_sums(const View &weights, const Shape &shape,
                                          Orientation orientation = turn_0,
                                          const Budget &budget = {}) {
    static_assert(std::is_same_v<Sum, int64_t> || std::is_same_v<Sum, double>);
    if (weights.is_real() != std::is_same_v<Sum, double>) {
        throw Error(GRIDFIT_ERROR_ARGUMENT, "sums are double if and only if the weights are real");
    }
    detail::Call<gridfit_window_options> call(budget);
    const auto write = [&](Sum *sums, size_t capacity) {
        return call.finish(gridfit_window_sums(weights.get(), shape.get(), orientation,
                                               &call.options, sums, capacity));
    };
    return detail::at_each_position<Sum>({weights.rows(), weights.cols()}, shape.size(orientation),
                                         write);
}

} // namespace gridfit

#endif
