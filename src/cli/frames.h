/* Where each piece lies in an atlas, in the command's own JSON and in TexturePacker's. */
#ifndef CLI_FRAMES_H
#define CLI_FRAMES_H

#include "report.h"

/* Adds to the JSON of a placement what it takes to cut the piece back out. */
void frame_describe(const report *answer, gridfit_placement placement, json_object *object);

/* An array of the key that each placement has in the hash format. To be freed. */
json_object *frames_keys(const report *answer);

/* One page in TexturePacker's hash format. `image_name` may be NULL. */
void frames_render_hash(const report *answer, const sheet *page, const json_object *keys,
                        const char *image_name, FILE *stream);

#endif
