/* Between Python's values and the library's. The package's Python code is the only caller of this
 * extension: it turns what users give into the capsules, tuples and arrays that are read here. */
#ifndef PYTHON_VALUES_H
#define PYTHON_VALUES_H

/* Built with later headers, `#` in a format and Py_RETURN_NONE go wrong in Python 3.11. */
#include <Python.h>

#include <gridfit/gridfit.h>

/* True for an answer. For an error it raises, with `refusal` as the cause of a refused argument; it
 * is also false if a callback has raised. */
bool answered(gridfit_status status, const char *refusal);

/* True for GRIDFIT_OK and False for another answer, or else NULL. */
PyObject *from_status(gridfit_status status, const char *refusal);

/* Each of these takes over an object that was made with `status`. Collecting the capsule frees it.
 */
PyObject *from_shape(gridfit_status status, gridfit_shape *shape);
PyObject *from_board(gridfit_status status, gridfit_board *board);
PyObject *from_layout(gridfit_status status, gridfit_layout *layout);

/* A list of (shape, allow, least, most, value, name). It frees the set. */
PyObject *from_set(gridfit_status status, gridfit_set *set);

/* A copy of the shape of a gridfit_piece. */
PyObject *from_piece_shape(const void *piece);

/* (row, col, orientation), or None for an answer other than GRIDFIT_OK. */
PyObject *from_pose(gridfit_status status, gridfit_pose pose);

/* A list of what `convert` makes of each element of an array. */
PyObject *from_array(const void *array, size_t count, size_t size,
                     PyObject *(*convert)(const void *element));

/* Converters for the "O&" of PyArg_ParseTuple. They borrow from the arguments of the call. */

int to_shape(PyObject *capsule, void *shape); /* const gridfit_shape * */
int to_pose(PyObject *tuple, void *pose);     /* gridfit_pose */
int to_view(PyObject *array, void *view);     /* gridfit_view; None has no data */

/* A board changes only while the GIL is held, so it can always be read; None is NULL. A board or
 * layout is idle unless a search of it is under way, as a callback may find it. */
int to_board(PyObject *capsule, void *board);        /* const gridfit_board * */
int to_idle_board(PyObject *capsule, void *board);   /* gridfit_board * */
int to_idle_layout(PyObject *capsule, void *layout); /* gridfit_layout * */
bool is_layout(PyObject *capsule);
void set_searched(PyObject *capsule, bool searched);

/* From (id, shape, allow, zone, pinned, pose). */
int to_item(PyObject *tuple, void *item);

/* A packed array to write into. */
typedef struct output {
    void *data;
    size_t count;
} output;
int to_output(PyObject *array, void *out);

/* From a tuple of (shape, allow, least, most, value). It starts zeroed, and is freed in any case.
 */
typedef struct piece_list {
    gridfit_piece *pieces;
    int64_t *values;
    size_t count;
} piece_list;
int to_pieces(PyObject *tuple, void *list);
void free_pieces(piece_list *list);

/* A zeroed array for PyMem_Free, or NULL with MemoryError. */
void *new_array(size_t count, size_t size);

#endif
