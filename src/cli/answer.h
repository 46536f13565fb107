/* A report holds what a subcommand found, in the one form that every output renders. It owns all
 * that it points to. */
#ifndef CLI_ANSWER_H
#define CLI_ANSWER_H

#include <json.h>

#include "input/sprites.h"

/* How a packing is made into an atlas. */
typedef struct atlas_style {
    bool sprites;              /* PNG output has the pixels of the pieces' images */
    bool deep;                 /* one of those has samples of 16 bits */
    bool boxes;                /* no two bounding boxes overlap */
    bool split;                /* a box may hold pixels of another part of its picture */
    bool outlines;             /* the JSON has them */
    uint32_t format;           /* of the JSON */
    uint32_t extrude;          /* times that the pixels at the edge of each box are repeated */
    animation_list animations; /* for PixiJS */
    char *scale;               /* for the same; else NULL */
    colour_cache *colours;
} atlas_style;

typedef struct report {
    gridfit_status status; /* GRIDFIT_OK, GRIDFIT_NO_FIT or GRIDFIT_STOPPED */
    loader inputs;
    piece_list pieces;
    bool listing; /* the pieces themselves are the answer; the placements only lay them out */

    /* What the pieces are drawn on. There may be no board, and no weights. */
    gridfit_board *board;
    bool region;
    weight_table weights;

    grid_size *pages;
    size_t page_count;
    bool paged;         /* the pages are numbered, however few */
    atlas_style *atlas; /* of a packing; else NULL */
    gridfit_placement *placements;
    json_object **sums; /* of each placement, or NULL for it */
    size_t placement_count;
    uint32_t *unplaced; /* a piece for each copy */
    size_t unplaced_count;
    uint64_t streamed; /* solutions that were printed ahead of the report */

    json_object *fields; /* for JSON, in order */
    char *figures;       /* for people, in one line */
} report;

/* A sheet is one page, with the indexes of its placements in their order. */
typedef struct sheet {
    uint32_t number;
    size_t *indexes;
    size_t count;
} sheet;

/* Whether the JSON lists frames, in place of the command's own fields. */
static inline bool lists_frames(const report *answer) {
    return is_for_engine(answer->inputs.asked);
}

/* As `check`, with a message for a packing that is past the limits. */
void check_packing(gridfit_status status);

void report_open(report *answer, const command_options *asked);
void report_close(report *answer);

/* Loads the board, and the weights of --weights, whose size it has by default. `name` is the
 * subcommand's. */
void report_load_board(report *answer, const char *name);

void report_add_page(report *answer, int32_t rows, int32_t cols);
void report_place(report *answer, gridfit_placement placement);
void report_leave_out(report *answer, uint32_t piece);

/* The status, pages, placements and unplaced copies of a result. */
void report_result(report *answer, const gridfit_result *result);

/* A whole number in the units of the report's weights, if it has any, with exactly its decimals. */
json_object *report_total(const report *answer, int64_t total);

/* The same for a total that may have a fraction even in those units, and is then not `rounded`. */
json_object *report_real(const report *answer, int64_t rounded, double total);

/* A placement with its sum of the report's weights. */
void report_window(report *answer, const gridfit_window *window);

/* The figures about the weights: how many are missing, and the sum of `headline` unless NULL. */
void report_weights(report *answer, const gridfit_window *headline);

/* Adds a field to the JSON, which takes over `value`. */
void report_field(report *answer, const char *key, json_object *value);
void report_number(report *answer, const char *key, int64_t value);

/* Adds a phrase to the line of figures, and frees it. */
void report_figure(report *answer, char *phrase);

/* Adds the number of pieces that were read to that line. */
void report_piece_count(report *answer);

/* A sheet for each page and an empty one after them, in one block. To be freed. */
sheet *report_sheets(const report *answer);

/* Pages go to numbered files: atlas-0.png, atlas-1.png and so on. To be freed. */
char *report_page_path(const report *answer, const char *path, uint32_t page);

/* The cells of the placed pieces. */
int64_t report_taken(const report *answer);

#endif
