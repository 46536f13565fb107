/* Shapes, boards and layouts reach Python as capsules, and arrays come from it through the buffer
 * protocol. */
#include "py_values.h"

#include <string.h>

#define SHAPE "gridfit.shape"
#define BOARD "gridfit.board"
#define LAYOUT "gridfit.layout"

bool answered(gridfit_status status, const char *refusal) {
    if (PyErr_Occurred()) {
        return false;
    }
    if (status == GRIDFIT_ERROR_MEMORY) {
        PyErr_NoMemory();
    } else if (status == GRIDFIT_ERROR_LIMIT) {
        PyErr_Format(PyExc_ValueError,
                     "past a limit: a grid has at most %d cells a side and %d in all, a list %d "
                     "pieces or copies, and a count or a total must stay exact in 64 bits",
                     GRIDFIT_MAX_SIDE, GRIDFIT_MAX_CELLS, GRIDFIT_MAX_ITEMS);
    } else if (status < 0) {
        const bool refused = refusal && status == GRIDFIT_ERROR_ARGUMENT;
        PyErr_SetString(PyExc_ValueError, refused ? refusal : gridfit_status_text(status));
    }
    return status >= 0;
}

PyObject *from_status(gridfit_status status, const char *refusal) {
    return answered(status, refusal) ? PyBool_FromLong(status == GRIDFIT_OK) : NULL;
}

static void free_shape(PyObject *capsule) {
    gridfit_shape_free(PyCapsule_GetPointer(capsule, SHAPE));
}

static void free_board(PyObject *capsule) {
    gridfit_board_free(PyCapsule_GetPointer(capsule, BOARD));
}

static void free_layout(PyObject *capsule) {
    gridfit_layout_free(PyCapsule_GetPointer(capsule, LAYOUT));
}

PyObject *from_shape(gridfit_status status, gridfit_shape *shape) {
    PyObject *capsule = answered(status, NULL) ? PyCapsule_New(shape, SHAPE, free_shape) : NULL;
    if (!capsule) {
        gridfit_shape_free(shape);
    }
    return capsule;
}

PyObject *from_board(gridfit_status status, gridfit_board *board) {
    PyObject *capsule = answered(status, NULL) ? PyCapsule_New(board, BOARD, free_board) : NULL;
    if (!capsule) {
        gridfit_board_free(board);
    }
    return capsule;
}

PyObject *from_layout(gridfit_status status, gridfit_layout *layout) {
    PyObject *capsule = answered(status, NULL) ? PyCapsule_New(layout, LAYOUT, free_layout) : NULL;
    if (!capsule) {
        gridfit_layout_free(layout);
    }
    return capsule;
}

/* Takes over `element`, which may be NULL. Returns the list, or drops it and returns NULL. */
static PyObject *with_element(PyObject *list, size_t index, PyObject *element) {
    if (!element || PyList_SetItem(list, (Py_ssize_t)index, element) < 0) {
        Py_CLEAR(list);
    }
    return list;
}

/* A list without gaps: converting an element can start the collector, whose hooks may look. */
static PyObject *new_list(size_t count) {
    PyObject *list = PyList_New((Py_ssize_t)count);
    for (size_t i = 0; list && i < count; i++) {
        list = with_element(list, i, Py_NewRef(Py_None));
    }
    return list;
}

PyObject *from_array(const void *array, size_t count, size_t size,
                     PyObject *(*convert)(const void *element)) {
    PyObject *list = new_list(count);
    for (size_t i = 0; list && i < count; i++) {
        list = with_element(list, i, convert((const char *)array + i * size));
    }
    return list;
}

PyObject *from_piece_shape(const void *piece) {
    gridfit_shape *copy = NULL;
    const gridfit_status status = gridfit_shape_copy(((const gridfit_piece *)piece)->shape, &copy);
    return from_shape(status, copy);
}

static PyObject *from_piece(const gridfit_set *set, size_t index) {
    const gridfit_piece piece = gridfit_set_pieces(set)[index];
    return Py_BuildValue("(NIIILs)", from_piece_shape(&piece), piece.allow, piece.least, piece.most,
                         (long long)gridfit_set_values(set)[index], gridfit_set_name(set, index));
}

PyObject *from_set(gridfit_status status, gridfit_set *set) {
    PyObject *list = answered(status, NULL) ? new_list(gridfit_set_count(set)) : NULL;
    for (size_t i = 0; list && i < gridfit_set_count(set); i++) {
        list = with_element(list, i, from_piece(set, i));
    }
    gridfit_set_free(set);
    return list;
}

PyObject *from_pose(gridfit_status status, gridfit_pose pose) {
    return status == GRIDFIT_OK ? Py_BuildValue("(iiI)", pose.row, pose.col, pose.orientation)
                                : Py_NewRef(Py_None);
}

int to_shape(PyObject *capsule, void *shape) {
    return (*(const gridfit_shape **)shape = PyCapsule_GetPointer(capsule, SHAPE)) != NULL;
}

int to_pose(PyObject *tuple, void *pose) {
    gridfit_pose *to = pose;
    int orientation = 0;
    if (!PyArg_Parse(tuple, "(iii)", &to->row, &to->col, &orientation)) {
        PyObject *kind =
            PyErr_ExceptionMatches(PyExc_TypeError) ? PyExc_TypeError : PyExc_ValueError;
        PyErr_Clear();
        PyErr_Format(kind, "at must be integers of 32 bits, not %R", tuple);
        return false;
    }
    if (orientation < 0 || orientation >= GRIDFIT_ORIENTATIONS) {
        PyErr_Format(PyExc_ValueError, "an orientation is 0 to 7, not %d", orientation);
        return false;
    }
    to->orientation = (gridfit_orientation)orientation;
    return true;
}

/* 0, which the library refuses, for a type that it has no view of. A format may start with any of
 * the marks that mean this machine's byte order. */
static gridfit_type type_of(const Py_buffer *buffer) {
    const char *native = PY_LITTLE_ENDIAN ? "@=<" : "@=>!";
    switch (buffer->format[strspn(buffer->format, native)]) {
    case '?':
    case 'B': return GRIDFIT_U8;
    case 'h': return GRIDFIT_I16;
    case 'H': return GRIDFIT_U16;
    case 'i':
    case 'l': return buffer->itemsize == sizeof(int32_t) ? GRIDFIT_I32 : 0;
    case 'f': return GRIDFIT_F32;
    case 'd': return GRIDFIT_F64;
    default: return 0;
    }
}

/* The memory of a NumPy array stays where it is for as long as the array is referred to, which the
 * arguments of the call do. So here and in to_output the buffer can be given back at once. */
int to_view(PyObject *array, void *view) {
    Py_buffer buffer;
    *(gridfit_view *)view = (gridfit_view){0};
    if (array == Py_None || PyObject_GetBuffer(array, &buffer, PyBUF_RECORDS_RO) < 0) {
        return array == Py_None;
    }
    const bool grid = buffer.ndim == 2 && buffer.shape[0] <= GRIDFIT_MAX_SIDE &&
                      buffer.shape[1] <= GRIDFIT_MAX_SIDE;
    if (grid) {
        *(gridfit_view *)view = (gridfit_view){
            buffer.buf,        type_of(&buffer), (int32_t)buffer.shape[0], (int32_t)buffer.shape[1],
            buffer.strides[0], buffer.strides[1]};
    }
    PyBuffer_Release(&buffer);
    return answered(grid ? GRIDFIT_OK : GRIDFIT_ERROR_LIMIT, NULL);
}

int to_output(PyObject *array, void *out) {
    Py_buffer buffer;
    if (PyObject_GetBuffer(array, &buffer, PyBUF_CONTIG) < 0) {
        return false;
    }
    *(output *)out = (output){buffer.buf, (size_t)(buffer.len / buffer.itemsize)};
    PyBuffer_Release(&buffer);
    return true;
}

int to_board(PyObject *capsule, void *board) {
    const gridfit_board **to = board;
    *to = capsule == Py_None ? NULL : PyCapsule_GetPointer(capsule, BOARD);
    return capsule == Py_None || *to;
}

/* The context of a capsule is set while it is searched. */
void set_searched(PyObject *capsule, bool searched) {
    PyCapsule_SetContext(capsule, searched ? capsule : NULL);
}

static void *idle_pointer(PyObject *capsule, const char *name) {
    void *pointer = PyCapsule_GetPointer(capsule, name);
    if (pointer && PyCapsule_GetContext(capsule)) {
        return PyErr_Format(PyExc_RuntimeError, "this %s is in use by a search that has not ended",
                            strchr(name, '.') + 1);
    }
    return pointer;
}

int to_idle_board(PyObject *capsule, void *board) {
    return (*(gridfit_board **)board = idle_pointer(capsule, BOARD)) != NULL;
}

int to_idle_layout(PyObject *capsule, void *layout) {
    return (*(gridfit_layout **)layout = idle_pointer(capsule, LAYOUT)) != NULL;
}

bool is_layout(PyObject *capsule) {
    return PyCapsule_IsValid(capsule, LAYOUT);
}

int to_item(PyObject *tuple, void *item) {
    gridfit_item *to = item;
    unsigned long long id = 0;
    unsigned zone = 0;
    int pinned = 0;
    *to = (gridfit_item){0};
    if (!PyArg_ParseTuple(tuple, "KO&IIpO&", &id, to_shape, &to->shape, &to->allow, &zone, &pinned,
                          to_pose, &to->pose)) {
        return false;
    }
    to->id = id;
    to->allow |= GRIDFIT_IN_ZONE(zone);
    to->pinned = (uint32_t)pinned;
    return true;
}

int to_pieces(PyObject *tuple, void *list) {
    piece_list *to = list;
    const Py_ssize_t count = PyTuple_Size(tuple);
    to->count = (size_t)count;
    to->pieces = count < 0 ? NULL : new_array(to->count, sizeof *to->pieces);
    to->values = to->pieces ? new_array(to->count, sizeof *to->values) : NULL;
    bool read = to->values != NULL;
    for (Py_ssize_t i = 0; read && i < count; i++) {
        gridfit_piece *piece = &to->pieces[i];
        long long value = 0;
        read = PyArg_ParseTuple(PyTuple_GetItem(tuple, i), "O&IIIL", to_shape, &piece->shape,
                                &piece->allow, &piece->least, &piece->most, &value);
        to->values[i] = value;
    }
    return read;
}

void free_pieces(piece_list *list) {
    PyMem_Free(list->pieces);
    PyMem_Free(list->values);
}

void *new_array(size_t count, size_t size) {
    void *array = PyMem_Calloc(count, size);
    return array ? array : PyErr_NoMemory();
}
