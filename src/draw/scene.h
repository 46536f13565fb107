/* What every kind of picture is drawn from: placements with their letters and colours, and a sweep
 * that tells which of them covers each cell of a row. */
#ifndef GRIDFIT_DRAW_SCENE_H
#define GRIDFIT_DRAW_SCENE_H

#include "core/base/real.h"
#include "core/shape/shape.h"
#include "gridfit/write.h"

#define GRIDFIT_COLOURS 12
#define GRIDFIT_NOBODY (-1)

/* Colours as 0xRRGGBB. */
#define GRIDFIT_RGB_FREE 0xF4F3EEU
#define GRIDFIT_RGB_BLOCKED 0x55595FU
#define GRIDFIT_RGB_INK 0x1F2328U
#define GRIDFIT_RGB_MISSING 0xD0D3D6U
#define GRIDFIT_RGB_BLANK 0xFFFFFFU

/* A placement that is drawn. */
typedef struct gridfit_actor {
    gridfit_bits bits;
    int32_t row, col;
    const char *name;
    uint32_t index; /* among the caller's placements */
    int32_t next;   /* the next actor that starts in the same row */
    uint8_t colour;
    char letter;
} gridfit_actor;

typedef struct gridfit_scene {
    gridfit_arena arena;
    gridfit_draw_options options;
    int32_t rows, cols;
    gridfit_actor *actors;
    int32_t count;
    double lightest, heaviest; /* of the weights */

    int32_t *starts; /* for each row, the first actor that starts there */
    int32_t *active; /* the actors in the row of the sweep */
    int32_t active_count;

    gridfit_sink sink;
    void *user;
    char *buffer;
    size_t buffered;
    bool stopped;
} gridfit_scene;

/* Writes the actor on each cell of a row, or GRIDFIT_NOBODY. Call it for each row from 0 down. */
void gridfit_scene_sweep(gridfit_scene *scene, int32_t row, int32_t *owners);

/* Gives each actor its letter and colour. False if memory runs out. */
bool gridfit_scene_dress(gridfit_scene *scene);

uint32_t gridfit_colour_rgb(uint8_t colour);
uint32_t gridfit_colour_ansi(uint8_t colour);

/* The colour of a weight on the heat map. */
uint32_t gridfit_scene_heat(const gridfit_scene *scene, double weight);

/* Output, which is dropped once the sink has stopped. One print is at most 255 bytes. */
void gridfit_scene_put(gridfit_scene *scene, const char *bytes, size_t length);
GRIDFIT_PRINTF(2, 3) void gridfit_scene_print(gridfit_scene *scene, const char *format, ...);

/* Each takes its memory from the arena before it writes, and writes nothing if that fails. */
void gridfit_scene_text(gridfit_scene *scene);
void gridfit_scene_svg(gridfit_scene *scene);
void gridfit_scene_ppm(gridfit_scene *scene);

#endif
