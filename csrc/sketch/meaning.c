#include "sketch/meaning.h"

#include "core/names.h"
#include "craton/style.h"

#include <stdio.h>
#include <string.h>

const char *const cr_role_words[CR_ROLE_PAPER] = {"land", "sea",     "water", "ridge",   "peak",
                                                  "lake", "river",   "paint", "village", "site",
                                                  "road", "dungeon", "spawn", "ignore"};

static const struct {
    const char *word;
    cr_role role;
} synonyms[] = {{"island", CR_ROLE_LAND},    {"ocean", CR_ROLE_SEA},    {"pond", CR_ROLE_LAKE},
                {"stream", CR_ROLE_RIVER},   {"town", CR_ROLE_VILLAGE}, {"mountain", CR_ROLE_RIDGE},
                {"mountains", CR_ROLE_RIDGE}};

/* What may be painted under any style, besides its biomes and plants. */
static const char *const general_paints[] = {"forest", "open",        "plants",
                                             "trees",  "undergrowth", "rocks"};

/* The bytes of the space, if any, that begins or ends the text. Pasted text has no-break spaces. */
static size_t space_at(const char *text, size_t size, bool at_end)
{
    static const char *const spaces[] = {" ", "\t", "\r", "\n", "\xc2\xa0"};
    for (size_t i = 0; i < CR_COUNT(spaces); i++) {
        size_t length = strlen(spaces[i]);
        if (length <= size && memcmp(text + (at_end ? size - length : 0), spaces[i], length) == 0)
            return length;
    }
    return 0;
}

bool cr_trim_word(const char *text, size_t size, char word[CR_WORD_SIZE])
{
    for (size_t space; (space = space_at(text, size, false)) > 0; size -= space)
        text += space;
    for (size_t space; (space = space_at(text, size, true)) > 0;)
        size -= space;
    if (size >= CR_WORD_SIZE)
        return false;
    memcpy(word, text, size);
    word[size] = '\0';
    return true;
}

const cr_json *cr_find_property(const cr_json *object, const char *key)
{
    if (!object || object->type != CR_JSON_OBJECT)
        return NULL;
    CR_JSON_EACH (member, object)
        if (member->type != CR_JSON_NULL && cr_same_name(member->key, key))
            return member;
    return NULL;
}

static bool take_if_same(cr_meaning *meaning, const char *word, cr_role role)
{
    if (!cr_same_name(meaning->word, word))
        return false;
    meaning->role = role;
    (void)snprintf(meaning->word, CR_WORD_SIZE, "%s",
                   role == CR_ROLE_PAINT ? word : cr_role_words[role]);
    return true;
}

static bool is_known_word(cr_meaning *meaning)
{
    for (int role = 0; role < CR_ROLE_PAPER; role++)
        if (take_if_same(meaning, cr_role_words[role], (cr_role)role))
            return true;
    for (size_t i = 0; i < CR_COUNT(synonyms); i++)
        if (take_if_same(meaning, synonyms[i].word, synonyms[i].role))
            return true;
    for (size_t i = 0; i < CR_COUNT(general_paints); i++)
        if (take_if_same(meaning, general_paints[i], CR_ROLE_PAINT))
            return true;
    return false;
}

static bool is_in_list(cr_meaning *meaning, const craton_style *style, const char *list)
{
    for (size_t i = 0; craton_style_entry_name(style, list, i); i++)
        if (take_if_same(meaning, craton_style_entry_name(style, list, i), CR_ROLE_PAINT))
            return true;
    return false;
}

static craton_status find_in_styles(craton_context *context, cr_meaning *meaning,
                                    craton_error *error)
{
    for (size_t i = 0; craton_style_builtin_name(i); i++) {
        craton_style *style;
        CR_TRY(craton_style_builtin(context, craton_style_builtin_name(i), &style, error));
        bool is_found =
            is_in_list(meaning, style, "biomes") || is_in_list(meaning, style, "plants");
        craton_style_release(style);
        if (is_found)
            return CRATON_OK;
    }
    const char *nearest = cr_nearest_name(meaning->word, cr_role_words, CR_ROLE_PAPER);
    nearest = nearest ? nearest : cr_nearest_name(meaning->word, general_paints, 1);
    if (nearest)
        return CR_FAIL(error, CRATON_ERROR_ARGUMENT, "unknown kind '%.60s'; did you mean '%s'?",
                       meaning->word, nearest);
    return CR_FAIL(
        error, CRATON_ERROR_ARGUMENT,
        "unknown kind '%.40s'; expected land, sea, lake, water, river, road, ridge, peak, "
        "village, site, dungeon, spawn, forest, ignore or a biome, or write 'site: %.20s' "
        "or 'paint: %.20s'",
        meaning->word, meaning->word, meaning->word);
}

craton_status cr_read_meaning(craton_context *context, const char *text, cr_meaning *meaning,
                              craton_error *error)
{
    size_t size = strcspn(text, ":");
    const char *name = text + size + (text[size] == ':');
    if (!cr_trim_word(text, size, meaning->word) ||
        !cr_trim_word(name, strlen(name), meaning->name))
        return CR_FAIL(error, CRATON_ERROR_ARGUMENT, "a kind or its name has more than %d bytes",
                       CR_WORD_SIZE - 1);
    if (!is_known_word(meaning))
        CR_TRY(find_in_styles(context, meaning, error));
    if (strcmp(meaning->word, cr_role_words[CR_ROLE_PAINT]) == 0 && meaning->name[0]) {
        memcpy(meaning->word, meaning->name, CR_WORD_SIZE);
        meaning->name[0] = '\0';
    }
    return CRATON_OK;
}
