/* Building calls of gridfit_pack, whose every result is held against the reference. */
#ifndef SUPPORT_PACKING_H
#define SUPPORT_PACKING_H

#include "reference/pack.h"
#include "support/test.h"

enum { LOAD_CAPACITY = 1024 };

/* Pieces and their cells. Start from a zeroed one. */
typedef struct load {
    grid cells[LOAD_CAPACITY];
    gridfit_piece pieces[LOAD_CAPACITY];
    size_t count;
} load;

/* Takes over `cells`. */
void load_add(load *goods, grid cells, uint32_t copies);
void load_add_rect(load *goods, int32_t rows, int32_t cols, uint32_t copies);
void load_add_blobs(load *goods, uint64_t seed, size_t count, int32_t least, int32_t most);

/* Frees the pieces, and leaves the load empty. */
void load_clear(load *goods);

pack_case load_case(const load *goods, const gridfit_pack_options *options);

/* The result of a call that must not be an error. */
gridfit_result *load_pack(const load *goods, const gridfit_pack_options *options);

/* The area of a packing that must place every copy. */
int64_t load_area(const load *goods, const gridfit_pack_options *options);

/* Filled cells in a thousand of that area. */
int64_t load_density(const load *goods, const gridfit_pack_options *options);

bool same_placements(const gridfit_result *first, const gridfit_result *second);

#endif
