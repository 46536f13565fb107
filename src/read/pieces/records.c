/* Finds the pieces in a tree of brackets, which are its matrices and its objects with two sides.
 *
 * One pass from the last node to the first settles what each node is, by what it holds. A pass from
 * the first then adds each piece, with what the objects around it say about it. Anything that
 * stands among pieces and is none is refused, so that no piece is lost. */
#include "read/pieces/block.h"

/* What a node is used as. */
enum {
    GRIDFIT_USE_OTHER,  /* a scalar, or a list or object with no piece in it */
    GRIDFIT_USE_ROW,    /* a list of cells, which is a piece only among others */
    GRIDFIT_USE_LIST,   /* the same of words or numbers, which no picture has */
    GRIDFIT_USE_MATRIX, /* a list of rows */
    GRIDFIT_USE_NEST,   /* a list or object that has pieces further in */
    GRIDFIT_USE_RECORD, /* an object with one matrix and other values */
    GRIDFIT_USE_NAMES,  /* an object of lists alone, which its keys name */
    GRIDFIT_USE_SIZE    /* an object with two sides and no matrix, which is a rectangle */
};

/* These keys say what their value is, and so name no piece. */
#define GRIDFIT_GENERIC_KEYS "shape shapes cells matrix mask grid data blocks pattern "

static gridfit_json *gridfit_json_parent(gridfit_json *node) {
    return node - node->up;
}

/* Whether strings are the rows of a picture rather than the cells of one row. */
static bool gridfit_strings_are_rows(gridfit_span strings) {
    for (gridfit_span string; gridfit_strings_next(&strings, &string);) {
        const bool escape = gridfit_span_length(string) <= 6 && gridfit_span_has(string, '\\');
        if (!escape && gridfit_field_symbol(gridfit_span_trim(string)) == GRIDFIT_NO_SYMBOL &&
            gridfit_field_kind_of(string) != GRIDFIT_FIELD_NUMBER) {
            return true;
        }
    }
    return false;
}

/* A list of leaves is a matrix, unless each is a picture in strings. */
static uint8_t gridfit_list_use(const gridfit_json *list) {
    bool strings = true;
    bool pictures = list->up == 0;
    bool nests = false;
    for (const gridfit_json *child = list + 1; child < list + list->size; child += child->size) {
        strings &= child->kind == GRIDFIT_JSON_STRINGS;
        pictures = pictures || (strings && gridfit_strings_are_rows(child->text));
        nests |= child->use != GRIDFIT_USE_OTHER || child->kind == GRIDFIT_JSON_STRINGS;
    }
    if (list->size > 1 && gridfit_json_is_leaf(list + 1) && !(strings && pictures)) {
        return GRIDFIT_USE_MATRIX;
    }
    return nests ? GRIDFIT_USE_NEST : GRIDFIT_USE_OTHER;
}

/* What a leaf in an object is used as. */
static uint8_t gridfit_leaf_use(const gridfit_json *leaf, const char *filled) {
    const gridfit_span text = leaf->text;
    const bool one_symbol = gridfit_alphabet_of(text).count <= 1;
    if (leaf->kind == GRIDFIT_JSON_CELLS) {
        return one_symbol && !gridfit_span_blank(text) ? GRIDFIT_USE_ROW : GRIDFIT_USE_LIST;
    }
    const bool drawn = one_symbol || gridfit_span_has(text, '\\') ||
                       gridfit_span_wording(text) < GRIDFIT_WORDS ||
                       (filled && gridfit_drawn_in(text, filled));
    return drawn ? GRIDFIT_USE_MATRIX : GRIDFIT_USE_LIST;
}

/* The key of a member beside a matrix. An unknown one is harmless there, unless it holds a drawing,
 * says whether the piece may turn, or is like `max_count`. */
static gridfit_key gridfit_member_key(const gridfit_json *member) {
    const gridfit_span key = member->key;
    const gridfit_span text = member->text;
    if (member->meaning && member->meaning <= GRIDFIT_MAYBE_COPIES &&
        !(GRIDFIT_SIDES >> member->meaning & 1)) {
        return (gridfit_key)member->meaning;
    }
    const bool hashes =
        gridfit_span_has(text, '#') && gridfit_drawn_in(text, "#") && !gridfit_span_has(text, '0');
    const bool lines = gridfit_span_has(text, '\\') && gridfit_span_made_of(text, "#Xx1.0 \\n");
    if (member->quoted && gridfit_span_length(text) > 1 && (hashes || lines)) {
        return GRIDFIT_MAYBE_CELLS;
    }
    const bool flag =
        gridfit_span_which(text, "true false yes no ") ||
        (gridfit_span_which(text, "0 1 ") && gridfit_span_mentions(key, "can allow allowed "));
    if (flag && gridfit_label_key(key) == GRIDFIT_MAYBE_TURNS &&
        !gridfit_span_mentions(key, "rotated ")) {
        return GRIDFIT_MAYBE_TURNS;
    }
    const bool count =
        gridfit_span_made_of(text, GRIDFIT_DIGITS ".") &&
        (gridfit_span_which(key, "number num stock available instances multiplicity ") ||
         (gridfit_label_key(key) == GRIDFIT_MAYBE_COPIES &&
          !gridfit_span_mentions(key, "cell cells block blocks square squares ")));
    return count ? GRIDFIT_MAYBE_COPIES : GRIDFIT_KEY_OTHER;
}

/* Adds the members of an object to the record of a piece, unless an object further in has given
 * their keys. `inner` is the member that holds the piece, or NULL if the object is a rectangle. */
static void gridfit_record_add_object(gridfit_piece_record *record, const gridfit_json *object,
                                      const gridfit_json *inner) {
    const uint32_t known = record->given;
    for (const gridfit_json *member = object + 1; member < object + object->size;
         member += member->size) {
        const bool scalar = member->kind == GRIDFIT_JSON_SCALAR;
        gridfit_key key = (gridfit_key)member->meaning;
        if (inner && scalar) {
            key = gridfit_member_key(member);
        } else if (!inner && !key) {
            key = gridfit_column_key(member->key);
        }
        if (member == inner || known >> key & 1) {
            continue;
        }
        if (scalar && (member->quoted || !gridfit_span_which(member->text, "null none "))) {
            gridfit_record_add(record, key, member->key, member->text);
        } else if (!scalar && (GRIDFIT_ATTRIBUTES >> key & 1 || key == GRIDFIT_MAYBE_CELLS)) {
            /* Its bracket stands for it, and will be refused. */
            gridfit_record_add(record, key, member->key,
                               gridfit_span_of(member->text.begin - 1, member->text.begin));
        }
    }
}

/* Whether an object with no matrix is a rectangle. One with two sides is, unless it is the room for
 * the pieces, or is one of several kinds of member in another object, as settings are. */
static bool gridfit_object_is_size(gridfit_json *object) {
    const gridfit_json *parent = gridfit_json_parent(object);
    const bool listed = parent->kind == GRIDFIT_JSON_LIST;
    gridfit_piece_record record;
    GRIDFIT_ZERO(record);
    gridfit_record_add_object(&record, object, NULL);
    return gridfit_popcount(record.given & GRIDFIT_SIDES) >= 2 && (listed || !parent->mixed) &&
           !gridfit_span_mentions((listed ? parent : object)->key, GRIDFIT_CONTAINERS);
}

static gridfit_status gridfit_object_settle(const gridfit_input *input, gridfit_json *object) {
    size_t members[GRIDFIT_USE_NEST + 1] = {0};
    bool scalars = false;
    bool generic = false;
    for (gridfit_json *member = object + 1; member < object + object->size;
         member += member->size) {
        if (gridfit_json_is_leaf(member)) {
            member->use = gridfit_leaf_use(member, input->options.filled);
        }
        if (member->meaning == GRIDFIT_KEY_ORIENT) {
            object->allow = (uint16_t)gridfit_allow_of(member->text);
        }
        const bool matrix = member->use == GRIDFIT_USE_MATRIX;
        members[gridfit_min(member->use, GRIDFIT_USE_NEST)]++;
        generic |= matrix && gridfit_span_which(member->key, GRIDFIT_GENERIC_KEYS);
        scalars |= member->kind == GRIDFIT_JSON_SCALAR ||
                   (!matrix && GRIDFIT_ATTRIBUTES >> member->meaning & 1);
    }
    const size_t matrices = members[GRIDFIT_USE_MATRIX];
    const size_t lists = matrices + members[GRIDFIT_USE_ROW] + members[GRIDFIT_USE_LIST];
    const bool inner = gridfit_json_parent(object)->up > 0;
    if (matrices > 1 && scalars) {
        return GRIDFIT_REFUSE(input, gridfit_span_at(object->text.begin - 1),
                              "several matrices stand beside other values: give each an object");
    }
    if (matrices == 1 &&
        (scalars || members[GRIDFIT_USE_LIST] || (generic && (lists > 1 || inner)))) {
        object->use = GRIDFIT_USE_RECORD;
    } else if (!scalars && lists > 0) {
        object->use = GRIDFIT_USE_NAMES;
    } else if (members[GRIDFIT_USE_NEST] > 0) {
        object->use = GRIDFIT_USE_NEST;
    } else if (!input->wants_board && gridfit_object_is_size(object)) {
        object->use = GRIDFIT_USE_SIZE;
    }
    return GRIDFIT_OK;
}

static bool gridfit_json_is_piece(gridfit_json *node) {
    const gridfit_json *parent = gridfit_json_parent(node);
    return node->use == GRIDFIT_USE_MATRIX || node->use == GRIDFIT_USE_SIZE ||
           (gridfit_json_is_leaf(node) &&
            (parent->kind == GRIDFIT_JSON_LIST || parent->use == GRIDFIT_USE_NAMES));
}

/* In what `gridfit show --json` wrote, the `shapes` alone are pieces, so the other members lose
 * their keys and contents. Its `orient` stays if it is a rule, and not merely the default. */
static void gridfit_report_reduce(gridfit_json *report) {
    static const char keys[] = "shapes orient status ";
    uint32_t found = 0;
    for (const gridfit_json *member = report + 1; member < report + report->size;
         member += member->size) {
        found |= 1U << gridfit_span_which(member->key, keys) >> 1;
    }
    for (gridfit_json *member = report + 1; member < report + report->size;
         member += member->size) {
        const bool rule = gridfit_span_which(member->key, "orient ") &&
                          !gridfit_span_which(member->text, "rotate mixed ");
        if (gridfit_popcount(found) == 3 && !rule && !gridfit_span_which(member->key, "shapes ")) {
            member->key.end = member->key.begin;
            member->kind = GRIDFIT_JSON_SCALAR;
        }
    }
}

/* Gives each node its meaning, its use, and the number of pieces in it, counted up to two. */
static gridfit_status gridfit_records_settle(const gridfit_input *input, gridfit_json *root) {
    gridfit_report_reduce(root + 1);
    for (gridfit_json *node = root + 1; node < root + root->size; node++) {
        /* Records repeat their keys, so the same member of the one before is tried first. */
        const gridfit_json *twin =
            node - gridfit_min64((int64_t)gridfit_json_parent(node)->size, node - root);
        const bool same = gridfit_span_equal(twin->key, node->key);
        node->meaning = same ? twin->meaning : (uint8_t)gridfit_key_of(node->key);
    }
    for (gridfit_json *node = root + root->size; node > root;) {
        if ((--node)->kind == GRIDFIT_JSON_OBJECT) {
            GRIDFIT_TRY(gridfit_object_settle(input, node));
        } else if (node->kind == GRIDFIT_JSON_LIST) {
            node->use = gridfit_list_use(node);
        }
        for (gridfit_json *child = node + 1; child < node + node->size; child += child->size) {
            const int more = gridfit_json_is_piece(child) ? 1 : child->pieces;
            node->pieces = (uint8_t)gridfit_min(node->pieces + more, 2);
        }
    }
    return GRIDFIT_OK;
}

/* The key that names a piece is that of its record, or else the nearest whose first piece it is. */
static gridfit_span gridfit_piece_key(gridfit_json *node) {
    if (gridfit_json_parent(node)->use == GRIDFIT_USE_RECORD) {
        do {
            node = gridfit_json_parent(node);
        } while (gridfit_span_which(node->key, GRIDFIT_GENERIC_KEYS) &&
                 gridfit_json_parent(node)->pieces == 1);
        return node->key;
    }
    while (node->up == 1 && gridfit_span_empty(node->key)) {
        node--;
    }
    return node->key;
}

/* Adds a piece. Its record describes it, and so does each object further out that holds no other.
 * The `orient` of any object holds for the pieces inside it that have none of their own. */
static gridfit_status gridfit_records_add(gridfit_json_tree *tree, gridfit_json *piece,
                                          gridfit_block block) {
    gridfit_input *input = tree->input;
    const gridfit_span key = gridfit_piece_key(piece);
    const char *title = block.heading.name.begin;
    gridfit_piece_record record;
    GRIDFIT_ZERO(record);
    block.table.place = gridfit_span_at(piece->text.begin);
    if (piece->use == GRIDFIT_USE_SIZE) {
        gridfit_record_add_object(&record, piece, NULL);
    } else {
        block.key = piece->key;
        block.container = gridfit_span_which(key, "board region grid field ");
        GRIDFIT_TRY(gridfit_json_table(tree, piece, &block.table));
    }
    for (gridfit_json *inner = piece; input->set && inner->up > 0; inner -= inner->up) {
        const gridfit_json *outer = gridfit_json_parent(inner);
        if (outer->pieces > 1 && !(inner == piece && outer->use == GRIDFIT_USE_RECORD)) {
            break;
        }
        if (outer->kind == GRIDFIT_JSON_OBJECT && outer->use != GRIDFIT_USE_NAMES) {
            gridfit_record_add_object(&record, outer, inner);
        }
    }
    block.heading.name = gridfit_span_empty(key) ? block.heading.name : key;
    block.heading.allow = piece->allow ? piece->allow : block.heading.allow;
    GRIDFIT_TRY(gridfit_record_read(input, &record, &block));
    block.heading.escape = (char)(block.heading.name.begin == title ? block.heading.escape : '\\');
    return gridfit_block_add(input, &block);
}

/* Beside a list of rectangles that is called the pieces, another is more likely their room. */
static gridfit_status gridfit_refuse_stock(const gridfit_input *input, gridfit_span before,
                                           gridfit_span own) {
    static const char pieces[] = "items parts pieces panels rectangles rects cuts ";
    if (gridfit_span_empty(before) || gridfit_span_empty(own) || before.begin == own.begin ||
        !gridfit_span_which(own, pieces) == !gridfit_span_which(before, pieces)) {
        return GRIDFIT_OK;
    }
    return GRIDFIT_REFUSE(input, gridfit_span_which(own, pieces) ? before : own,
                          "could be the boards or more pieces: call it bins, or join the lists");
}

/* Fails for a list or object that stands beside the pieces and holds their counts, and for a list
 * that holds one piece in each of its turns. */
static gridfit_status gridfit_refuse_member(const gridfit_input *input, const gridfit_json *node) {
    if (!input->set || node->kind == GRIDFIT_JSON_SCALAR) {
        return GRIDFIT_OK;
    }
    if (gridfit_span_which(node->key, "counts quantities amounts demands ")) {
        return GRIDFIT_REFUSE(
            input, node->key,
            "could be the copies of the pieces: give each piece an object with its count");
    }
    const bool turns = gridfit_span_which(node->key, "rotations orientations states ") ||
                       (gridfit_span_length(node->key) == 1 && gridfit_span_wording(node->key));
    if (turns && node->kind == GRIDFIT_JSON_LIST && node->use == GRIDFIT_USE_NEST &&
        node->pieces > 1) {
        return GRIDFIT_REFUSE(
            input, node->key,
            "could be several pieces or the turns of one: keep one matrix, or name each");
    }
    return GRIDFIT_OK;
}

/* Takes one value, and adds its pieces. `next` has the titles and the heading of the first. */
static gridfit_status gridfit_records_take(gridfit_json_tree *tree, gridfit_span *rest,
                                           gridfit_block *next) {
    GRIDFIT_TRY(gridfit_json_read(tree, rest));
    const gridfit_input *input = tree->input;
    const char *wanted = input->wants_board ? "a matrix" : "a matrix, or a width and a height";
    gridfit_json *root = tree->nodes;
    gridfit_span sizes = root->key; /* the key of the list that holds the last rectangle */
    GRIDFIT_TRY(gridfit_records_settle(input, root));
    for (gridfit_json *node = root; node < root + root->size;) {
        const gridfit_json *parent = gridfit_json_parent(node);
        node->allow = node->allow ? node->allow : parent->allow;
        GRIDFIT_TRY(gridfit_refuse_member(input, node));
        if (node->use == GRIDFIT_USE_SIZE) {
            GRIDFIT_TRY(gridfit_refuse_stock(input, sizes, parent->key));
            sizes = parent->key;
        }
        /* An object stands among records if all there are objects, and it starts with their key. */
        const bool among =
            parent->use == GRIDFIT_USE_NEST && !parent->mixed && node->size > 1 && node[1].meaning;
        if (gridfit_json_is_piece(node)) {
            GRIDFIT_TRY(gridfit_records_add(tree, node, *next));
            next->heading = gridfit_heading_at(node->text.end);
            next->first = next->body;
        } else if (node->use >= GRIDFIT_USE_NEST || node == root) {
            node++;
            continue;
        } else if (parent->kind == GRIDFIT_JSON_LIST ||
                   (among && !gridfit_span_mentions(node->key, GRIDFIT_CONTAINERS))) {
            return gridfit_json_expected(input, node, wanted);
        }
        node += node->size;
    }
    return GRIDFIT_OK;
}

gridfit_status gridfit_records_read(gridfit_input *input, const char *start, gridfit_block *above) {
    gridfit_json_tree tree = {input, NULL, NULL, 0, 0, 0};
    gridfit_span rest = gridfit_span_of(start, input->text.all.end);
    gridfit_status status = GRIDFIT_OK;
    do {
        status = gridfit_records_take(&tree, &rest, above);
    } while (status == GRIDFIT_OK && rest.begin < rest.end && gridfit_is_among(*rest.begin, "[{("));
    gridfit_json_release(&tree);
    GRIDFIT_TRY(status);
    return gridfit_json_finish_line(input, rest, &above->end);
}
