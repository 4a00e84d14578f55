/* The entry points that read a heightmap, and the choice of reader. */
#include "core/count.h"
#include "core/grid.h"
#include "core/options.h"
#include "io/file.h"
#include "io/heightmap_note.h"
#include "io/readers.h"

#include <string.h>

#define MAX_FILE_SIZE (UINT64_C(8) << 30)
#define LARGE_FILE (UINT64_C(16) << 20)

static const char *const encodings[] = {"auto", "red", "luminance", "terrarium", "terrain-rgb"};
static const char *const raw_formats[] = {"auto", "r16", "r32", "hgt"};
static const char *const byte_orders[] = {"little", "big"};

#define OPTIONS craton_heightmap_read_options
CR_OPTION_TABLE(heightmap_read, CR_CHOICE(encoding, CRATON_ENCODING_AUTO, encodings),
                CR_CHOICE(format, CRATON_RAW_AUTO, raw_formats),
                CR_CHOICE(byte_order, CRATON_LITTLE_ENDIAN, byte_orders),
                CR_OPTIONAL_INT(width, 1, CRATON_MAX_GRID_SIDE),
                CR_OPTIONAL_INT(height, 1, CRATON_MAX_GRID_SIDE),
                CR_OPTIONAL_DOUBLE(spacing, CR_MIN_SPACING, CR_MAX_SPACING),
                CR_OPTIONAL_DOUBLE(nodata, -1e300, 1e300))
#undef OPTIONS

static craton_status read_r16(cr_reading *file, craton_error *error)
{
    return cr_read_raw(file, CRATON_SAMPLE_UINT16, error);
}

static craton_status read_r32(cr_reading *file, craton_error *error)
{
    return cr_read_raw(file, CRATON_SAMPLE_FLOAT32, error);
}

typedef struct reader {
    const char *format;
    craton_status (*read)(cr_reading *file, craton_error *error);
    bool is_headerless;
} reader;

static const reader readers[] = {{"PNG", cr_read_png, false}, {"JPEG", cr_read_jpeg, false},
                                 {"PGM", cr_read_pgm, false}, {"ASC", cr_read_asc, false},
                                 {"R16", read_r16, true},     {"R32", read_r32, true},
                                 {"HGT", cr_read_hgt, true}};

craton_status cr_reading_set_size(cr_reading *file, uint64_t width, uint64_t height,
                                  craton_error *error)
{
    if (width == 0 || height == 0)
        return CR_FAIL(error, CRATON_ERROR_FORMAT, "the header gives a width or height of 0");
    CR_TRY(cr_grid_check_size(width, height, error));
    file->samples.width = (uint32_t)width;
    file->samples.height = (uint32_t)height;
    return CRATON_OK;
}

static craton_status choose_reader(const cr_reading *file, const uint8_t *head,
                                   const reader **chosen, craton_error *error)
{
    if (file->size == 0)
        return CR_FAIL(error, CRATON_ERROR_FORMAT, "the file is empty");
    const char *format = file->options.format == CRATON_RAW_AUTO
                             ? craton_heightmap_format(head, file->size, file->name)
                             : raw_formats[file->options.format];
    for (*chosen = readers; *chosen < readers + CR_COUNT(readers); ++*chosen)
        if (cr_same_name(format, (*chosen)->format))
            return CRATON_OK;
    if (*format)
        return CR_FAIL(error, CRATON_ERROR_FORMAT,
                       "the C library does not decode %s. Read it from Python, or pass its samples "
                       "to craton_heightmap_from_samples.",
                       format);
    if (file->size >= 4 && (memcmp(head, "PK\3\4", 4) == 0 || memcmp(head, "\x1f\x8b\x08", 3) == 0))
        return CR_FAIL(error, CRATON_ERROR_FORMAT,
                       "this is a zip or gzip archive; unpack it first");
    return CR_FAIL(error, CRATON_ERROR_FORMAT,
                   "not a heightmap in a known format (PNG, JPEG, PGM, ASC, NPY, TIFF, EXR, BMP, "
                   "TGA or WebP). For samples with no header, pass format as r16, r32 or hgt.");
}

static craton_status begin(cr_reading *file, craton_context *context, const char *name,
                           const craton_heightmap_read_options *options, craton_error *error)
{
    CR_REQUIRE(context, error);
    *file = (cr_reading){
        .name = name ? name : "", .samples = {.channels = 1}, .work = {.context = context}};
    return cr_options_read(&heightmap_read_table, options, &file->options, error);
}

static craton_status name_failure(const cr_reading *file, craton_status status, craton_error *error)
{
    if (status != CRATON_OK && *file->name)
        cr_prefix_error(error, "%s", file->name);
    return status;
}

static craton_status decode(cr_reading *file, craton_heightmap **heightmap, craton_error *error)
{
    const reader *chosen = NULL;
    craton_status status = choose_reader(file, file->bytes, &chosen, error);
    if (status == CRATON_OK)
        status = chosen->read(file, error);
    if (status == CRATON_OK)
        status = cr_samples_to_heightmap(file->work.context, &file->samples, &file->options,
                                         heightmap, error);
    cr_free(file->decoded);
    cr_scratch_release(&file->work);
    return name_failure(file, status, error);
}

/* Without the note that saving left, 512 x 128 samples would pass for 256 x 256. */
static craton_status check_raw_size(cr_reading *file, const reader *chosen, cr_scratch *work,
                                    craton_error *error)
{
    craton_heightmap_read_options *options = &file->options;
    cr_note note = {0};
    if (options->width == 0 && options->height == 0)
        CR_TRY(cr_note_find(file->name, work, &note, error));
    if (note.owner == CR_NOTE_OURS)
        CR_TRY(cr_note_size(&note, work, &options->width, &options->height, error));
    craton_status status = chosen->read(file, error);
    if (status != CRATON_OK && note.owner == CR_NOTE_OURS)
        cr_prefix_error(error, "with the size noted in %s", cr_path_name(note.path));
    return status;
}

/* Reads the start of a file as if it were all. That it is cut off does not count. */
static craton_status check_header(const cr_reading *file, const reader *chosen, const uint8_t *head,
                                  craton_error *error)
{
    cr_reading start = *file;
    start.bytes = head;
    start.size = CRATON_FORMAT_BYTES;
    craton_error cause;
    craton_status status = chosen->read(&start, &cause);
    cr_free(start.decoded);
    cr_scratch_release(&start.work);
    if (status == CRATON_OK || status == CRATON_ERROR_FORMAT)
        return CRATON_OK;
    return CR_FAIL(error, status, "%s", cause.message);
}

/* A headerless file with our note beside it is what its ending says, whatever its heights spell. */
static craton_status trust_noted_ending(cr_reading *file, cr_scratch *work, craton_error *error)
{
    const char *ending = craton_heightmap_format(NULL, 0, file->name);
    for (int32_t format = CRATON_RAW_R16; format <= CRATON_RAW_R32; format++) {
        if (file->options.format != CRATON_RAW_AUTO || !cr_same_name(ending, raw_formats[format]))
            continue;
        cr_note note;
        CR_TRY(cr_note_find(file->name, work, &note, error));
        if (note.owner == CR_NOTE_OURS)
            file->options.format = format;
    }
    return CRATON_OK;
}

/* Refuses a foreign file, or one of a wrong or too large size, before all of it is in memory. */
static craton_status look_ahead(cr_reading *file, craton_error *error)
{
    uint8_t head[CRATON_FORMAT_BYTES];
    uint64_t size = 0;
    CR_TRY(cr_file_peek(file->name, head, sizeof head, &size, error));
    file->size = size < SIZE_MAX ? (size_t)size : SIZE_MAX;
    const reader *chosen = NULL;
    cr_scratch work = {.context = file->work.context};
    craton_status status = trust_noted_ending(file, &work, error);
    if (status == CRATON_OK)
        status = choose_reader(file, head, &chosen, error);
    if (status == CRATON_OK && chosen->is_headerless)
        status = check_raw_size(file, chosen, &work, error);
    else if (status == CRATON_OK && size > LARGE_FILE)
        status = check_header(file, chosen, head, error);
    cr_scratch_release(&work);
    return name_failure(file, status, error);
}

craton_status craton_heightmap_read(craton_context *context, const char *path,
                                    const craton_heightmap_read_options *options,
                                    craton_heightmap **heightmap, craton_error *error)
{
    CR_REQUIRE_RESULT(heightmap, error);
    CR_REQUIRE(path, error);
    cr_reading file;
    CR_TRY(begin(&file, context, path, options, error));
    CR_TRY(look_ahead(&file, error));
    craton_buffer *bytes = NULL;
    CR_TRY(cr_file_read(context, path, MAX_FILE_SIZE, &bytes, error));
    file.bytes = bytes->data;
    file.size = bytes->size;
    craton_status status = decode(&file, heightmap, error);
    craton_buffer_release(bytes);
    return status;
}

craton_status craton_heightmap_decode(craton_context *context, const void *bytes, size_t size,
                                      const char *name,
                                      const craton_heightmap_read_options *options,
                                      craton_heightmap **heightmap, craton_error *error)
{
    CR_REQUIRE_RESULT(heightmap, error);
    CR_REQUIRE_COUNT(size, error);
    if (size > 0)
        CR_REQUIRE(bytes, error);
    cr_reading file;
    CR_TRY(begin(&file, context, name, options, error));
    file.bytes = bytes;
    file.size = size;
    return decode(&file, heightmap, error);
}

craton_status craton_heightmap_from_samples(craton_context *context, const craton_samples *samples,
                                            const craton_heightmap_read_options *options,
                                            craton_heightmap **heightmap, craton_error *error)
{
    CR_REQUIRE_RESULT(heightmap, error);
    CR_REQUIRE(samples, error);
    if (samples->struct_size != sizeof *samples)
        return CR_FAIL(error, CRATON_ERROR_ARGUMENT, "samples->struct_size must be %zu, got %zu",
                       sizeof *samples, samples->struct_size);
    cr_reading file;
    CR_TRY(begin(&file, context, NULL, options, error));
    CR_TRY(cr_reading_set_size(&file, samples->width, samples->height, error));
    CR_REQUIRE(samples->data, error);
    CR_TRY(cr_check_range("channels", samples->channels, 1, 4, error));
    CR_TRY(cr_check_range("type", samples->type, 0, CRATON_SAMPLE_FLOAT32, error));
    CR_TRY(cr_check_range("byte_order", samples->byte_order, 0, CRATON_BIG_ENDIAN, error));
    if (samples->full_scale != 0)
        CR_TRY(cr_check_range("full_scale", samples->full_scale, 1, CR_MAX_MAGNITUDE, error));
    if (samples->in_degrees)
        CR_TRY(cr_check_range("latitude", samples->latitude, -90, 90, error));
    return cr_samples_to_heightmap(context, samples, &file.options, heightmap, error);
}
