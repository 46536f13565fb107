// Exits with 0 if the library that it was linked with boxes two dominoes.
#include <gridfit/gridfit.h>

#include <memory>

int main() {
    gridfit_shape *made = nullptr;
    gridfit_shape_rect(1, 2, nullptr, &made);
    const std::unique_ptr<gridfit_shape, decltype(&gridfit_shape_free)> domino(made,
                                                                               gridfit_shape_free);
    auto options = GRIDFIT_BOX_OPTIONS();
    options.allow = GRIDFIT_ONLY(GRIDFIT_TURN_90);
    gridfit_box box{};
    gridfit_box_pair(domino.get(), domino.get(), &options, &box);
    return box.rows * box.cols != 6;
}
