/* What `gridfit pack` adds to its outputs: the sprites' own pixels, and how to find them again. */
#ifndef CLI_ATLAS_H
#define CLI_ATLAS_H

#include "image.h"
#include "report.h"

typedef struct atlas_style {
    bool sprites;     /* PNG output has the pixels of the pieces' images */
    bool boxes;       /* no two bounding boxes overlap */
    bool outlines;    /* the JSON has them */
    bool hash;        /* the JSON is in TexturePacker's hash format */
    uint32_t extrude; /* times that the pixels at the edge of each box are repeated */
} atlas_style;

static inline bool in_hash_format(const report *answer) {
    return answer->atlas && answer->atlas->hash;
}

/* The pixels of one page. */
image atlas_compose(const report *answer, uint32_t page);

/* Adds to the JSON of a placement what it takes to cut the piece back out. */
void atlas_describe(const report *answer, gridfit_placement placement, json_object *object);

/* One page in TexturePacker's hash format. `image_name` may be NULL. */
void atlas_render_hash(const report *answer, uint32_t page, const char *image_name, FILE *stream);

/* The closed paths between the filled cells of a shape at a pose and the others, each an array of
 * corners [row, col], with the filled cells on its right. */
json_object *outline_of(const gridfit_shape *shape, gridfit_pose pose);

#endif
