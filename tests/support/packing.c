#include "support/packing.h"

void load_add(load *goods, grid cells, uint32_t copies) {
    assert_true(goods->count < LOAD_CAPACITY);
    goods->cells[goods->count] = cells;
    goods->pieces[goods->count++] = gridfit_piece_of(shape_from_grid(cells), copies);
}

void load_add_rect(load *goods, int32_t rows, int32_t cols, uint32_t copies) {
    const grid cells = grid_new(rows, cols);
    memset(cells.cells, 1, (size_t)rows * cols);
    load_add(goods, cells, copies);
}

void load_add_blobs(load *goods, uint64_t seed, size_t count, int32_t least, int32_t most) {
    for (rng source = {seed}; count > 0; count--) {
        const int32_t rows = rng_between(&source, least, most);
        load_add(goods, random_blob(&source, rows, rng_between(&source, least, most)), 1);
    }
}

void load_clear(load *goods) {
    for (; goods->count > 0; goods->count--) {
        gridfit_shape *shape = NULL;
        memcpy(&shape, &goods->pieces[goods->count - 1].shape, sizeof(void *));
        gridfit_shape_free(shape);
        grid_free(goods->cells[goods->count - 1]);
    }
}

pack_case load_case(const load *goods, const gridfit_pack_options *options) {
    return (pack_case){goods->cells, goods->pieces, goods->count,
                       options ? *options : GRIDFIT_PACK_OPTIONS()};
}

gridfit_result *load_pack(const load *goods, const gridfit_pack_options *options) {
    gridfit_result *result = NULL;
    const gridfit_status status = gridfit_pack(goods->pieces, goods->count, options, &result);
    assert_string_equal(status < 0 ? gridfit_status_text(status) : "", "");
    assert_int_equal(gridfit_result_status(result), status);
    const pack_case job = load_case(goods, options);
    const char *fault = pack_fault(&job, result);
    assert_string_equal(fault ? fault : "", "");
    return result;
}

int64_t load_area(const load *goods, const gridfit_pack_options *options) {
    gridfit_result *result = load_pack(goods, options);
    assert_ok(gridfit_result_status(result));
    const int64_t area = pack_area(result);
    gridfit_result_free(result);
    return area;
}

int64_t load_density(const load *goods, const gridfit_pack_options *options) {
    int64_t filled = 0;
    for (size_t i = 0; i < goods->count; i++) {
        filled += grid_count(goods->cells[i]) * goods->pieces[i].most;
    }
    return filled * 1000 / load_area(goods, options);
}

bool same_placements(const gridfit_result *first, const gridfit_result *second) {
    size_t counts[2] = {0, 0};
    const gridfit_placement *a = gridfit_result_placements(first, &counts[0]);
    const gridfit_placement *b = gridfit_result_placements(second, &counts[1]);
    return counts[0] == counts[1] && memcmp(a, b, counts[0] * sizeof *a) == 0;
}
