#include "core/base/sort.h"

/* Merges the sorted entries from `begin` up to `middle` with those from there up to `end`. */
static void gridfit_sort_merge(const gridfit_keyed *from, size_t begin, size_t middle, size_t end,
                               gridfit_keyed *to) {
    size_t left = begin;
    size_t right = middle;
    for (size_t at = begin; at < end; at++) {
        const bool take_left = right == end || (left < middle && from[left].key <= from[right].key);
        to[at] = from[take_left ? left++ : right++];
    }
}

void gridfit_sort(gridfit_keyed *entries, size_t count, gridfit_keyed *scratch) {
    gridfit_keyed *from = entries;
    gridfit_keyed *to = scratch;
    for (size_t width = 1; width < count; width *= 2) {
        for (size_t begin = 0; begin < count; begin += 2 * width) {
            const size_t middle = count - begin < width ? count : begin + width;
            const size_t end = count - middle < width ? count : middle + width;
            gridfit_sort_merge(from, begin, middle, end, to);
        }
        gridfit_keyed *const sorted = to;
        to = from;
        from = sorted;
    }
    if (from != entries) {
        memcpy(entries, from, count * sizeof *entries);
    }
}
