/* Shapes, and the sets of them that the library makes. */
#include "py_module.h"

FUNCTION(shape_from_array) {
    gridfit_view view;
    gridfit_shape *shape = NULL;
    READ_ARGUMENTS("O&", to_view, &view);
    const gridfit_status status = gridfit_shape_from_view(&view, NULL, &shape);
    return from_shape(status, shape);
}

/* From a packed array of int32, with a row and a col for each cell. */
FUNCTION(shape_from_cells) {
    output cells;
    gridfit_shape *shape = NULL;
    READ_ARGUMENTS("O&", to_output, &cells);
    const gridfit_status status =
        gridfit_shape_from_cells(cells.data, cells.count / 2, NULL, &shape);
    return from_shape(status, shape);
}

FUNCTION(shape_rect) {
    int32_t rows = 0;
    int32_t cols = 0;
    gridfit_shape *shape = NULL;
    READ_ARGUMENTS("ii", &rows, &cols);
    const gridfit_status status = gridfit_shape_rect(rows, cols, NULL, &shape);
    return from_shape(status, shape);
}

/* (size, area, trim) */
FUNCTION(shape_facts) {
    const gridfit_shape *shape = NULL;
    READ_ARGUMENTS("O&", to_shape, &shape);
    const gridfit_cell trim = gridfit_shape_trim(shape);
    return Py_BuildValue("((ii)L(ii))", gridfit_shape_rows(shape), gridfit_shape_cols(shape),
                         (long long)gridfit_shape_area(shape), trim.row, trim.col);
}

FUNCTION(shape_export) {
    const gridfit_shape *shape = NULL;
    gridfit_orientation orientation = 0;
    output cells;
    READ_ARGUMENTS("O&IO&", to_shape, &shape, &orientation, to_output, &cells);
    return from_status(gridfit_shape_export(shape, orientation, cells.data, cells.count), NULL);
}

FUNCTION(shape_hash) {
    const gridfit_shape *shape = NULL;
    READ_ARGUMENTS("O&", to_shape, &shape);
    return PyLong_FromUnsignedLongLong(gridfit_shape_hash(shape));
}

FUNCTION(shape_compare) {
    const gridfit_shape *first = NULL;
    const gridfit_shape *second = NULL;
    READ_ARGUMENTS("O&O&", to_shape, &first, to_shape, &second);
    return PyLong_FromLong(gridfit_shape_compare(first, second));
}

FUNCTION(shape_distinct) {
    const gridfit_shape *shape = NULL;
    uint32_t allow = 0;
    READ_ARGUMENTS("O&I", to_shape, &shape, &allow);
    return PyLong_FromUnsignedLong(gridfit_shape_distinct(shape, allow));
}

FUNCTION(shape_canonical) {
    const gridfit_shape *shape = NULL;
    uint32_t allow = 0;
    gridfit_shape *canonical = NULL;
    READ_ARGUMENTS("O&I", to_shape, &shape, &allow);
    const gridfit_status status = gridfit_shape_canonical(shape, allow, &canonical);
    return from_shape(status, canonical);
}

FUNCTION(shape_grow) {
    const gridfit_shape *shape = NULL;
    int32_t cells = 0;
    gridfit_shape *grown = NULL;
    READ_ARGUMENTS("O&i", to_shape, &shape, &cells);
    const gridfit_status status = gridfit_shape_grow(shape, cells, &grown);
    return from_shape(status, grown);
}

FUNCTION(shape_fill_holes) {
    const gridfit_shape *shape = NULL;
    gridfit_shape *filled = NULL;
    READ_ARGUMENTS("O&", to_shape, &shape);
    const gridfit_status status = gridfit_shape_fill_holes(shape, &filled);
    return from_shape(status, filled);
}

/* The operator is |, & or -. None if no cell is left. */
FUNCTION(shape_combine) {
    const gridfit_shape *first = NULL;
    const gridfit_shape *second = NULL;
    gridfit_pose pose;
    int sign = 0;
    gridfit_shape *result = NULL;
    READ_ARGUMENTS("O&CO&O&", to_shape, &first, &sign, to_shape, &second, to_pose, &pose);
    gridfit_status status = GRIDFIT_OK;
    switch (sign) {
    case '|': status = gridfit_shape_union(first, second, pose, &result); break;
    case '&': status = gridfit_shape_intersection(first, second, pose, &result); break;
    default: status = gridfit_shape_difference(first, second, pose, &result); break;
    }
    return status == GRIDFIT_ERROR_EMPTY ? Py_NewRef(Py_None) : from_shape(status, result);
}

FUNCTION(shape_overlap) {
    const gridfit_shape *first = NULL;
    const gridfit_shape *second = NULL;
    gridfit_pose pose;
    int64_t count = 0;
    if (!PyArg_ParseTuple(args, "O&O&O&", to_shape, &first, to_shape, &second, to_pose, &pose) ||
        !answered(gridfit_shape_overlap(first, second, pose, &count, NULL), NULL)) {
        return NULL;
    }
    return PyLong_FromLongLong(count);
}

/* Its holes, or else its parts. */
FUNCTION(shape_regions) {
    const gridfit_shape *shape = NULL;
    int holes = 0;
    gridfit_set *set = NULL;
    READ_ARGUMENTS("O&p", to_shape, &shape, &holes);
    const gridfit_status status =
        (holes ? gridfit_shape_holes : gridfit_shape_parts)(shape, NULL, &set);
    PyObject *list = answered(status, NULL)
                         ? from_array(gridfit_set_pieces(set), gridfit_set_count(set),
                                      sizeof(gridfit_piece), from_piece_shape)
                         : NULL;
    gridfit_set_free(set);
    return list;
}

FUNCTION(polyominoes) {
    int32_t cells = 0;
    uint32_t kind = 0;
    gridfit_set *set = NULL;
    READ_ARGUMENTS("iI", &cells, &kind);
    PyThreadState *thread = PyEval_SaveThread();
    const gridfit_status status = gridfit_set_polyominoes(cells, kind, NULL, &set);
    PyEval_RestoreThread(thread);
    return from_set(status, set);
}

PyMethodDef shape_functions[] = {LISTED(shape_from_array), LISTED(shape_from_cells),
                                 LISTED(shape_rect),       LISTED(shape_facts),
                                 LISTED(shape_export),     LISTED(shape_hash),
                                 LISTED(shape_compare),    LISTED(shape_distinct),
                                 LISTED(shape_canonical),  LISTED(shape_grow),
                                 LISTED(shape_fill_holes), LISTED(shape_combine),
                                 LISTED(shape_overlap),    LISTED(shape_regions),
                                 LISTED(polyominoes),      {0}};
