#include "bench/peers/peers.h"

#include <opencv2/imgproc.hpp>

#include <algorithm>
#include <cstring>
#include <vector>

namespace {

cv::Mat mat_of(grid cells) {
    return cv::Mat(cells.rows, cells.cols, CV_8U, cells.cells).clone();
}

struct Board {
    cv::Mat open, fits;
};

void fit_map(void *board, const void *shape) {
    auto &own = *static_cast<Board *>(board);
    cv::erode(own.open, own.fits, *static_cast<const cv::Mat *>(shape), {0, 0}, 1,
              cv::BORDER_CONSTANT, 0);
}

bool first(void *board, const void *shape, gridfit_cell *position) {
    fit_map(board, shape);
    const cv::Mat &fits = static_cast<Board *>(board)->fits;
    const auto *hit = static_cast<const uchar *>(std::memchr(fits.data, 255, fits.total()));
    if (hit) {
        const auto index = static_cast<int32_t>(hit - fits.data);
        *position = {index / fits.cols, index % fits.cols};
    }
    return hit != nullptr;
}

void place(void *board, const void *shape, gridfit_cell position) {
    const auto &mask = *static_cast<const cv::Mat *>(shape);
    static_cast<Board *>(board)
        ->open({position.col, position.row, mask.cols, mask.rows})
        .setTo(0, mask);
}

struct Scan {
    opencv_method method;
    cv::Mat weights, sums;
    std::vector<cv::Mat> masks;
};

void filter(Scan &own, const cv::Mat &mask) {
    if (own.method == MATCH_TEMPLATE) {
        cv::matchTemplate(own.weights, mask, own.sums, cv::TM_CCORR);
    } else if (own.method == BOX_FILTER) {
        const int depth = own.weights.depth() == CV_32F ? CV_32F : CV_32S;
        cv::boxFilter(own.weights, own.sums, depth, mask.size(), {0, 0}, false,
                      cv::BORDER_CONSTANT);
    } else {
        cv::filter2D(own.weights, own.sums, -1, mask, {0, 0}, 0, cv::BORDER_CONSTANT);
    }
}

} // namespace

const placer opencv_eroder = {"OpenCV erode",
                              [](grid cells) -> void * {
                                  return new Board{mat_of(cells) == 0, {}};
                              },
                              [](void *board) { delete static_cast<Board *>(board); },
                              [](grid cells) -> void * { return new cv::Mat(mat_of(cells)); },
                              [](void *shape) { delete static_cast<cv::Mat *>(shape); },
                              fit_map,
                              [](const void *board, int32_t row, int32_t col) {
                                  return static_cast<const Board *>(board)->fits.at<uchar>(
                                             row, col) != 0;
                              },
                              first,
                              place};

void *opencv_scan_new(opencv_method method, const gridfit_view *weights, const grid *masks,
                      size_t count) {
    auto *scan = new Scan{method, {}, {}, std::vector<cv::Mat>(count)};
    const int given = weights->type == GRIDFIT_U8    ? CV_8U
                      : weights->type == GRIDFIT_I32 ? CV_32S
                                                     : CV_32F;
    const int wanted = method == BOX_FILTER ? given : method == FILTER_SHORT ? CV_16S : CV_32F;
    cv::Mat(weights->rows, weights->cols, given, const_cast<void *>(weights->data))
        .convertTo(scan->weights, wanted);
    for (size_t i = 0; i < count; i++) {
        mat_of(masks[i]).convertTo(scan->masks[i], CV_32F);
    }
    return scan;
}

double opencv_scan_best(void *scan) {
    auto &own = *static_cast<Scan *>(scan);
    double best = 0;
    for (const cv::Mat &mask : own.masks) {
        filter(own, mask);
        const cv::Rect inside(0, 0, own.weights.cols - mask.cols + 1,
                              own.weights.rows - mask.rows + 1);
        double most = 0;
        cv::minMaxLoc(own.sums(inside), nullptr, &most);
        best = std::max(best, most);
    }
    return best;
}

int64_t opencv_scan_sums(void *scan) {
    auto &own = *static_cast<Scan *>(scan);
    filter(own, own.masks[0]);
    return 0;
}

double opencv_scan_sum(const void *scan, int32_t row, int32_t col) {
    const cv::Mat &sums = static_cast<const Scan *>(scan)->sums;
    return sums.depth() == CV_32F ? double{sums.at<float>(row, col)} : sums.at<int32_t>(row, col);
}

void opencv_scan_free(void *scan) {
    delete static_cast<Scan *>(scan);
}

void opencv_extract_alpha(const uint8_t *pixels, grid plane) {
    cv::extractChannel(cv::Mat(plane.rows, plane.cols, CV_8UC4, const_cast<uint8_t *>(pixels)),
                       cv::Mat(plane.rows, plane.cols, CV_8U, plane.cells), 3);
}

void opencv_enlarge(const float *from, int32_t from_side, float *to, int32_t side) {
    cv::resize(cv::Mat(from_side, from_side, CV_32F, const_cast<float *>(from)),
               cv::Mat(side, side, CV_32F, to), {side, side}, 0, 0, cv::INTER_CUBIC);
}

void opencv_use_one_thread(void) {
    cv::setNumThreads(0);
}

const char *opencv_version(void) {
    return "OpenCV " CV_VERSION;
}
