/* Reads what a file says about a piece besides its cells: its name, copies, value, orientations and
 * sides. They come as words on a name line, or as the fields of a record. Either way a label is
 * looked up to give a key, and one function stores the text that goes with a key. */
#include "read/pieces/block.h"

/* The words for each key, and for a doubtful key what it could be and what settles that. */
static const struct {
    const char *words, *doubt;
} gridfit_keys[GRIDFIT_KEYS] = {
    {"", NULL},
    {"name ", NULL},
    {"value ", NULL},
    {"orient ", NULL},
    {"copies count qty quantity pcs demand ", NULL},
    {"width w ", NULL},
    {"height h ", NULL},
    {"length l len ", NULL},
    {"amount ", "the number of copies: call it count"},
    {"orientation oriented rotate rotated rotation rotations rotatable turn turns turnable flip "
     "flippable mirror grain fixed rot lock locked upright direction ",
     "a rule for turning: call it orient, with fixed, half, rotate or all"},
    {"depth d breadth ", "a side: call the two sides width and height"},
    {"shape cells mask matrix blocks layout coords points ",
     "the cells of the piece: write them as a list of rows in JSON"},
    {"enabled active include included use disabled skip exclude excluded ignore ",
     "a reason to leave this piece out: give the piece a count of 0 instead"}};

gridfit_key gridfit_key_of(gridfit_span word) {
    for (int key = GRIDFIT_KEY_NAME; key <= GRIDFIT_MAYBE_SIDE && word.begin < word.end; key++) {
        if (gridfit_span_which(word, gridfit_keys[key].words)) {
            return (gridfit_key)key;
        }
    }
    return GRIDFIT_KEY_OTHER;
}

gridfit_key gridfit_label_key(gridfit_span label) {
    static const char plain[] = "part item piece panel cut cutting finished of in mm cm m inch "
                                "inches ft px pixels cells units ";
    gridfit_key key = GRIDFIT_KEY_OTHER;
    bool qualified = false; /* It has a second key, or a word that may change the meaning. */
    label = gridfit_label_stem(label);
    for (gridfit_span word; !gridfit_span_empty(word = gridfit_span_take_word(&label));) {
        const gridfit_key own = gridfit_key_of(word);
        qualified |= own ? key != GRIDFIT_KEY_OTHER : !gridfit_span_which(word, plain);
        key = own > key ? own : key;
    }
    if (!qualified || key >= GRIDFIT_MAYBE_COPIES) {
        return key;
    }
    switch (key) {
    case GRIDFIT_KEY_ORIENT: return GRIDFIT_MAYBE_TURNS;
    case GRIDFIT_KEY_COPIES: return GRIDFIT_MAYBE_COPIES;
    default: return key >= GRIDFIT_KEY_WIDTH ? GRIDFIT_MAYBE_SIDE : GRIDFIT_KEY_OTHER;
    }
}

gridfit_key gridfit_column_key(gridfit_span label) {
    static const char harmless[] =
        "id index idx no nr pos position item part piece sku code ref key label description note "
        "notes comment material thickness colour color price cost profit weight mass area priority "
        "group type order page x y z unnamed ";
    const gridfit_key key = gridfit_label_key(label);
    if (key || !gridfit_span_wording(label) ||
        (gridfit_span_mentions(label, harmless) && !gridfit_span_mentions(label, "of per "))) {
        return key;
    }
    if (gridfit_span_mentions(label, gridfit_keys[GRIDFIT_MAYBE_CELLS].words)) {
        return GRIDFIT_MAYBE_CELLS;
    }
    const bool use = gridfit_span_which(label, gridfit_keys[GRIDFIT_MAYBE_UNUSED].words);
    return use ? GRIDFIT_MAYBE_UNUSED : GRIDFIT_MAYBE_COPIES;
}

static gridfit_status gridfit_refuse_key(const gridfit_input *input, int key, gridfit_span label) {
    GRIDFIT_ASSERT(gridfit_keys[key].doubt);
    return GRIDFIT_REFUSE(input, label, "could be %s, or remove it", gridfit_keys[key].doubt);
}

uint32_t gridfit_allow_of(gridfit_span word) {
    static const uint32_t allows[] = {0, GRIDFIT_ALLOW_AS_GIVEN, GRIDFIT_ALLOW_HALF_TURNS,
                                      GRIDFIT_ALLOW_ROTATIONS, GRIDFIT_ALLOW_ALL};
    return allows[gridfit_span_which(word, "fixed half rotate all ")];
}

gridfit_heading gridfit_heading_at(const char *place) {
    const gridfit_heading heading = {{place, place}, 0, 0, 1, 1, 0, 0};
    return heading;
}

/* Reads `3`, `0-2`, `0..2`, `*`, `2-*` or `2+` into a heading. */
static bool gridfit_copies_read(gridfit_span text, gridfit_heading *heading) {
    const bool any = gridfit_span_which(text, "* ");
    heading->least = heading->most = any ? 0 : gridfit_span_take_count(&text);
    const bool range = gridfit_span_skip(&text, "-") || gridfit_span_skip(&text, "..") ||
                       gridfit_span_skip(&text, "\xE2\x80\x93"); /* an en dash */
    if (any || gridfit_span_which(text, range ? "* " : "+ ")) {
        heading->most = -1;
        return heading->least >= 0;
    }
    heading->most = range ? gridfit_span_take_count(&text) : heading->most;
    return heading->least >= 0 && heading->most >= 0 && gridfit_span_empty(text);
}

/* Whether text is like `3`, `3.0`, `x3` or `0-2`. */
static bool gridfit_is_like_count(gridfit_span text) {
    gridfit_heading unused;
    gridfit_span_skip_times(&text);
    return gridfit_whole_number(text, &unused.least) ||
           (gridfit_copies_read(text, &unused) && unused.most >= unused.least);
}

/* Stores an attribute. Returns NULL, or else what is wrong with its text. */
static const char *gridfit_heading_store(gridfit_heading *heading, int key, gridfit_span text) {
    heading->given |= 1U << key;
    if (key == GRIDFIT_KEY_VALUE) {
        const bool whole = gridfit_whole_number(text, &heading->value);
        return whole ? NULL : "is no value: write one whole number of at most 18 digits";
    }
    if (key == GRIDFIT_KEY_ORIENT) {
        heading->allow = gridfit_allow_of(text);
        return heading->allow ? NULL : "is no rule for turning: write fixed, half, rotate or all";
    }
    if (gridfit_whole_number(text, &heading->least) && heading->least >= 0) {
        heading->most = heading->least;
    } else if (!gridfit_copies_read(text, heading) ||
               (heading->most >= 0 && heading->least > heading->most)) {
        return "is no number of copies: write one number, a range from low to high like 0-2, or *";
    }
    return NULL;
}

/* One word at the end of a heading: `x3`, `(x3)` or `label=text`. */
typedef struct gridfit_attribute {
    gridfit_span word, label, text;
    gridfit_key key;
} gridfit_attribute;

/* Takes the last word if it is such. The first word of all is a name. */
static bool gridfit_attribute_take(gridfit_span *words, gridfit_attribute *attribute) {
    gridfit_span text = gridfit_span_at(words->end);
    while (text.begin > words->begin && !gridfit_is_white(text.begin[-1])) {
        text.begin--;
    }
    attribute->word = text;
    text.end -= text.end > text.begin && text.end[-1] == ',';
    if (gridfit_span_length(text) > 2 && *text.begin == '(' && text.end[-1] == ')') {
        text = gridfit_span_of(text.begin + 1, text.end - 1);
    }
    const char *equals = gridfit_span_find(text, '=');
    gridfit_heading unused;
    attribute->label = gridfit_span_of(text.begin, equals ? equals : text.begin);
    attribute->key = equals ? gridfit_label_key(attribute->label) : GRIDFIT_KEY_COPIES;
    if (attribute->word.begin == words->begin || equals == text.begin ||
        !(equals || (gridfit_span_skip_times(&text) && gridfit_copies_read(text, &unused)))) {
        return false;
    }
    attribute->text = gridfit_span_of(equals ? equals + 1 : text.begin, text.end);
    words->end = gridfit_span_trim(gridfit_span_of(words->begin, attribute->word.begin)).end;
    return true;
}

/* Takes the attributes from the right, in any order. One that comes again belongs to the name, so
 * `x1` keeps a name such as `beam x2-3`. */
static gridfit_status gridfit_attributes_take(gridfit_input *input, gridfit_span *words,
                                              gridfit_heading *heading) {
    gridfit_attribute own;
    for (gridfit_span rest = *words;
         gridfit_attribute_take(&rest, &own) && !(heading->given >> own.key & 1);) {
        if (own.key == GRIDFIT_MAYBE_COPIES || own.key == GRIDFIT_MAYBE_TURNS) {
            return gridfit_refuse_key(input, own.key, own.label);
        }
        if (gridfit_span_which(own.label, "n num number times ")) {
            return gridfit_refuse_key(input, GRIDFIT_MAYBE_COPIES, own.label);
        }
        if (!(GRIDFIT_ATTRIBUTES >> own.key & 1)) {
            gridfit_notice(input, own.word.begin,
                           "this key has no effect: only value= and orient= are known");
            continue;
        }
        const char *fault = gridfit_heading_store(heading, own.key, own.text);
        if (fault) {
            return GRIDFIT_REFUSE(input, own.word, "%s", fault);
        }
        words->end = rest.end - (rest.end - rest.begin > 1 && gridfit_is_among(rest.end[-1], ":,"));
    }
    return GRIDFIT_OK;
}

/* The same as `gridfit show` writes them, with the count first. All else is the name, which may
 * even end in a space, since older releases put no name in quotes. */
static void gridfit_attributes_take_shown(gridfit_span *words, gridfit_heading *heading) {
    gridfit_attribute own;
    for (gridfit_span rest = *words;
         !(heading->given >> GRIDFIT_KEY_COPIES & 1) && gridfit_attribute_take(&rest, &own);) {
        gridfit_heading read = *heading;
        if (!((GRIDFIT_ATTRIBUTES & ~heading->given) >> own.key & 1) ||
            (own.key == GRIDFIT_KEY_COPIES && !gridfit_span_empty(own.label)) ||
            gridfit_heading_store(&read, own.key, own.text)) {
            return;
        }
        *heading = read;
        words->end = rest.end = own.word.begin - 1;
    }
}

/* Whether a name ends like `corner x 3`, `corner*3` or `corner 3x`, starts like `3x corner` or `x3
 * corner`, goes on like `corner x3 red`, or has a number and a word such as `copies`. A size, as in
 * `Board 6 x 10`, is no count. The name is cut into tokens of three kinds: 9 for a number, x for a
 * times sign, and a for anything else. */
static bool gridfit_name_hides_count(gridfit_span name) {
    const bool spaced = !gridfit_span_has(name, '_');
    char last[] = "    ";
    for (int64_t count = 1; !gridfit_span_empty(name = gridfit_span_past(name, " \t()[]"));
         count++) {
        gridfit_span word = gridfit_span_at(name.begin);
        while (word.end < name.end && gridfit_is_letter((unsigned char)*word.end) &&
               *word.end != '\xC3') {
            word.end++;
        }
        memmove(last, last + 1, 3);
        if (gridfit_span_take_count(&name) >= 0) {
            last[3] = '9';
        } else if (gridfit_span_skip(&name, "*") || gridfit_span_skip(&name, "\xC3\x97")) {
            last[3] = 'x';
        } else {
            last[3] = gridfit_span_length(word) == 1 && *word.begin == 'x' ? 'x' : 'a';
            name.begin = word.end + gridfit_span_empty(word);
        }
        const bool counted =
            gridfit_key_of(word) == GRIDFIT_KEY_COPIES || gridfit_span_which(word, "times ");
        if ((count > 1 && counted) || strcmp(last, " 9xa") == 0 ||
            (spaced && strstr(" x9a,ax9a", last))) {
            return true;
        }
    }
    return strcmp(last + 1, "ax9") == 0 || strcmp(last + 1, "a9x") == 0;
}

gridfit_status gridfit_heading_read(gridfit_input *input, gridfit_span words, bool shown,
                                    gridfit_heading *heading) {
    *heading = gridfit_heading_at(words.begin);
    const bool quoted = !gridfit_span_empty(words) && *words.begin == '"' &&
                        gridfit_strings_next(&words, &heading->name);
    if (shown) {
        gridfit_attributes_take_shown(&words, heading);
    } else {
        GRIDFIT_TRY(gridfit_attributes_take(input, &words, heading));
    }
    if (quoted) { /* Such a name is a JSON string. */
        heading->escape = '\\';
        const char *what = "xCOUNT, value=N or orient=HOW after the name";
        return gridfit_span_blank(words) ? GRIDFIT_OK : gridfit_expected(input, words.begin, what);
    }
    heading->name = words;
    if (shown || !input->set) {
        return GRIDFIT_OK;
    }
    if ((gridfit_span_has_any(words, "=:") && gridfit_span_mentions(words, "value orient ")) ||
        (!(heading->given >> GRIDFIT_KEY_COPIES & 1) &&
         gridfit_span_has_any(words, GRIDFIT_DIGITS) && gridfit_name_hides_count(words))) {
        return GRIDFIT_REFUSE(input, words,
                              "could hold a count, value or rule: write x3, value=N or orient=HOW "
                              "after the name, with no spaces, or put the name in quotes");
    }
    return GRIDFIT_OK;
}

/* A doubtful key matters only where its field holds what it could be taken for. */
static bool gridfit_field_matters(gridfit_key key, gridfit_span text) {
    switch (key) {
    case GRIDFIT_MAYBE_COPIES: return gridfit_is_like_count(text);
    case GRIDFIT_MAYBE_TURNS: return !gridfit_span_empty(text);
    case GRIDFIT_MAYBE_SIDE: return gridfit_field_kind_of(text) == GRIDFIT_FIELD_NUMBER;
    case GRIDFIT_MAYBE_CELLS:
        return !gridfit_span_empty(text) && gridfit_span_wording(text) < GRIDFIT_WORDS;
    case GRIDFIT_MAYBE_UNUSED: return gridfit_span_which(text, "false no n 0 ");
    default: return key != GRIDFIT_KEY_OTHER;
    }
}

void gridfit_record_add(gridfit_piece_record *record, gridfit_key key, gridfit_span label,
                        gridfit_span text) {
    if (!(record->given >> key & 1) && gridfit_field_matters(key, text)) {
        record->given |= 1U << key;
        record->labels[key] = label;
        record->texts[key] = text;
    } else if ((GRIDFIT_ATTRIBUTES | GRIDFIT_SIDES) >> key & 1) {
        record->twice = label;
    }
}

gridfit_status gridfit_record_read(const gridfit_input *input, const gridfit_piece_record *record,
                                   gridfit_block *block) {
    const uint32_t given = record->given;
    if (record->twice.begin) {
        return GRIDFIT_REFUSE(input, record->twice, "repeats another label: name each thing once");
    }
    if ((given & GRIDFIT_SIDES) == GRIDFIT_SIDES) {
        return gridfit_refuse_key(input, GRIDFIT_MAYBE_SIDE, record->labels[GRIDFIT_KEY_LENGTH]);
    }
    for (int key = GRIDFIT_KEY_NAME; given >> key; key++) {
        const gridfit_span text = record->texts[key];
        const bool settled = key == GRIDFIT_MAYBE_COPIES && given >> GRIDFIT_KEY_COPIES & 1;
        const char *fault = NULL;
        if (!(given >> key & 1) || settled) {
            continue;
        }
        if (key >= GRIDFIT_MAYBE_COPIES) {
            return gridfit_refuse_key(input, key, record->labels[key]);
        }
        if (key >= GRIDFIT_KEY_WIDTH) {
            /* The width is the columns and the height the rows. A length is the other one. */
            const bool rows = key != GRIDFIT_KEY_WIDTH && !block->size.rows;
            int64_t *side = rows ? &block->size.rows : &block->size.cols;
            if (!gridfit_whole_number(text, side) || *side < 1) {
                fault = "is no side: write a whole number of cells from 1 up";
            }
        } else if (!gridfit_span_empty(text) && key == GRIDFIT_KEY_NAME) {
            block->heading.name = text;
        } else if (!gridfit_span_empty(text)) {
            fault = gridfit_heading_store(&block->heading, key, text);
        }
        if (fault) {
            const char *subject = gridfit_span_empty(text) ? "an empty field " : "";
            return GRIDFIT_REFUSE(input, text, "%s%s", subject, fault);
        }
    }
    return GRIDFIT_OK;
}
