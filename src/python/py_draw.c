/* Pictures of placed pieces, as SVG, as letters or as an array of labels. */
#include "py_keywords.h"
#include "py_module.h"

#include <string.h>

#define OUTSIDE_REFUSAL "a placement reaches outside the board"

static bool append_bytes(void *list, const char *bytes, size_t length) {
    PyObject *part = PyBytes_FromStringAndSize(bytes, (Py_ssize_t)length);
    const bool added = part && PyList_Append(list, part) == 0;
    Py_XDECREF(part);
    return added;
}

/* Each of the tuple's (shape, name, pose) becomes a placement. The set copies the shape of each
 * piece, so placements in a row that have one shape and name share a piece. */
static bool read_placements(PyObject *tuple, gridfit_set *set, gridfit_placement *placements) {
    const gridfit_shape *last = NULL;
    for (Py_ssize_t i = 0; i < PyTuple_Size(tuple); i++) {
        const gridfit_shape *shape = NULL;
        const char *name = NULL;
        if (!PyArg_ParseTuple(PyTuple_GetItem(tuple, i), "O&yO&", to_shape, &shape, &name, to_pose,
                              &placements[i].pose)) {
            return false;
        }
        const bool shared =
            shape == last && strcmp(name, gridfit_set_name(set, placements[i - 1].piece)) == 0;
        if (!shared && !answered(gridfit_set_add(set, gridfit_piece_of(shape, 1), name), NULL)) {
            return false;
        }
        placements[i].piece = (uint32_t)gridfit_set_count(set) - 1;
        last = shape;
    }
    return true;
}

/* The picture as a list of bytes. Nothing else may use the board. */
static PyObject *parts_of(PyObject *tuple, const gridfit_draw_options *options) {
    const size_t count = (size_t)PyTuple_Size(tuple);
    gridfit_set *set = NULL;
    gridfit_placement *placements = new_array(count, sizeof *placements);
    const bool read = answered(gridfit_set_create(NULL, &set), NULL) && placements &&
                      read_placements(tuple, set, placements);
    PyObject *parts = read ? PyList_New(0) : NULL;
    if (parts) {
        const gridfit_status status =
            gridfit_draw(gridfit_board_rows(options->board), gridfit_board_cols(options->board),
                         set, placements, count, options, append_bytes, parts);
        if (!answered(status == GRIDFIT_OUT_OF_BOUNDS ? GRIDFIT_ERROR_ARGUMENT : status,
                      OUTSIDE_REFUSAL)) {
            Py_CLEAR(parts);
        }
    }
    gridfit_set_free(set);
    PyMem_Free(placements);
    return parts;
}

FUNCTION(draw) {
    enum { MOST_SCALE = 256 }; /* as write.h says */
    gridfit_draw_options options = GRIDFIT_DRAW_OPTIONS();
    gridfit_view weights;
    PyObject *tuple = NULL;
    keywords all;
    READ_ARGUMENTS("O&O!O&", to_board, &options.board, &PyTuple_Type, &tuple, to_keywords, &all);
    options.format = take_flag(&all, "svg") ? GRIDFIT_DRAW_SVG : GRIDFIT_DRAW_TEXT;
    options.scale = (uint32_t)take_int(&all, "scale", 1, MOST_SCALE);
    options.decimals = take_int(&all, "decimals", 0, INT32_MAX);
    options.weights = take_view(&all, "weights", &weights);
    return keywords_end(&all) ? parts_of(tuple, &options) : NULL;
}

/* It writes labels to a packed array of int32. */
typedef struct label_painter {
    int32_t *labels;
    int32_t rows, cols;
    uint8_t *mask; /* scratch, for PyMem_Free */
    size_t capacity;
} label_painter;

static int to_label_painter(PyObject *array, void *painter) {
    gridfit_view size;
    output labels;
    if (!to_view(array, &size) || !to_output(array, &labels)) {
        return false;
    }
    *(label_painter *)painter = (label_painter){labels.data, size.rows, size.cols, NULL, 0};
    return true;
}

/* A shape of up to this many cells is painted sooner from a list of them than through a mask. */
#define FEW_CELLS 64

static bool paint_label(label_painter *painter, const gridfit_shape *shape, gridfit_pose pose,
                        int32_t label) {
    int32_t rows = 0;
    int32_t cols = 0;
    gridfit_shape_size(shape, pose.orientation, &rows, &cols);
    if (pose.row < 0 || pose.col < 0 || pose.row > painter->rows - rows ||
        pose.col > painter->cols - cols) {
        return answered(GRIDFIT_ERROR_ARGUMENT, OUTSIDE_REFUSAL);
    }
    gridfit_cell few[FEW_CELLS];
    if (gridfit_shape_cells(shape, pose, few, FEW_CELLS) == GRIDFIT_OK) {
        for (int64_t i = gridfit_shape_area(shape) - 1; i >= 0; i--) {
            painter->labels[(size_t)few[i].row * painter->cols + few[i].col] = label;
        }
        return true;
    }
    if (painter->capacity < (size_t)rows * cols) {
        PyMem_Free(painter->mask);
        painter->capacity = (size_t)rows * cols;
        painter->mask = new_array(painter->capacity, 1);
        if (!painter->mask) {
            return false;
        }
    }
    gridfit_shape_export(shape, pose.orientation, painter->mask, painter->capacity);
    for (size_t row = 0; row < (size_t)rows; row++) {
        const uint8_t *filled = painter->mask + row * cols;
        int32_t *labels = painter->labels + (pose.row + row) * painter->cols + pose.col;
        for (int32_t col = 0; col < cols; col++) {
            labels[col] = filled[col] ? label : labels[col];
        }
    }
    return true;
}

/* From a tuple of (label, shape, pose). */
FUNCTION(paint_labels) {
    PyObject *placed = NULL;
    label_painter painter = {0};
    bool painted =
        PyArg_ParseTuple(args, "O!O&", &PyTuple_Type, &placed, to_label_painter, &painter);
    for (Py_ssize_t i = 0; painted && i < PyTuple_Size(placed); i++) {
        int32_t label = 0;
        const gridfit_shape *shape = NULL;
        gridfit_pose pose;
        painted = PyArg_ParseTuple(PyTuple_GetItem(placed, i), "iO&O&", &label, to_shape, &shape,
                                   to_pose, &pose) &&
                  paint_label(&painter, shape, pose, label);
    }
    PyMem_Free(painter.mask);
    return painted ? Py_NewRef(Py_None) : NULL;
}

/* Writes 1 under the item with the first of a tuple of ids, 2 under the second, and so on. An item
 * that a signal handler has just removed is left out. */
FUNCTION(layout_labels) {
    gridfit_layout *layout = NULL;
    PyObject *ids = NULL;
    label_painter painter = {0};
    bool painted = PyArg_ParseTuple(args, "O&O!O&", to_idle_layout, &layout, &PyTuple_Type, &ids,
                                    to_label_painter, &painter);
    size_t count = 0;
    const gridfit_item *items = painted ? gridfit_layout_items(layout, &count) : NULL;
    for (int32_t i = 0; painted && i < PyTuple_Size(ids); i++) {
        const uint64_t id = PyLong_AsUnsignedLongLong(PyTuple_GetItem(ids, i));
        const bool in_order = (size_t)i < count && items[i].id == id; /* which spares a search */
        const gridfit_item *item = in_order ? &items[i] : gridfit_layout_get(layout, id);
        painted = !item || paint_label(&painter, item->shape, item->pose, i + 1);
    }
    PyMem_Free(painter.mask);
    return painted ? Py_NewRef(Py_None) : NULL;
}

PyMethodDef draw_functions[] = {LISTED(layout_labels), LISTED(draw), LISTED(paint_labels), {0}};
