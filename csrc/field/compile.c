/* Turning a field's nodes into instructions. A node that is reached twice at the same position is
 * computed once. */
#include "core/hash.h"
#include "core/map.h"
#include "core/maths.h"
#include "field/curve.h"
#include "field/noise.h"
#include "field/program.h"

/* The instructions that hold x, y and z. */
typedef struct position {
    uint32_t axes[3];
} position;

/* After a failure nothing more is emitted and every value is 0, so the steps need no checks. */
typedef struct compiler {
    cr_program *program;
    uint32_t dimensions;
    cr_map done;
    craton_status status;
    craton_error *error;
} compiler;

static uint32_t shape_of(const compiler *work, uint32_t value)
{
    return work->status == CRATON_OK ? cr_instruction_at(work->program, value)->shape : 0;
}

static uint32_t emit(compiler *work, cr_instruction instruction)
{
    for (uint32_t i = 0; i < instruction.input_count; i++)
        instruction.shape |= shape_of(work, instruction.inputs[i]);
    cr_list *instructions = &work->program->instructions;
    if (work->status == CRATON_OK)
        work->status = cr_list_append(instructions, &instruction, 1, work->error);
    return work->status == CRATON_OK ? (uint32_t)instructions->count - 1 : 0;
}

static void *new_data(compiler *work, size_t count, size_t item_size)
{
    if (work->status != CRATON_OK)
        return NULL;
    void *data = cr_scratch_zeros(&work->program->data, count, item_size, work->error);
    work->status = data ? CRATON_OK : CRATON_ERROR_MEMORY;
    return data;
}

static uint32_t constant(compiler *work, double value)
{
    return emit(work, (cr_instruction){.kind = CR_NODE_CONSTANT, .constant = value});
}

static uint32_t binary(compiler *work, craton_operation operation, uint32_t a, uint32_t b)
{
    return emit(work, (cr_instruction){.kind = operation, .input_count = 2, .inputs = {a, b}});
}

static uint32_t with_number(compiler *work, craton_operation operation, uint32_t a, double number)
{
    return binary(work, operation, a, constant(work, number));
}

/* A half turn about the diagonal. It leaves no axis lying along a row of the lattice. */
static position turn_from_axes(compiler *work, position at)
{
    uint32_t sum = binary(work, CRATON_OPERATION_ADD, at.axes[0], at.axes[2]);
    sum = binary(work, CRATON_OPERATION_ADD, sum, at.axes[1]);
    sum = with_number(work, CRATON_OPERATION_MULTIPLY, sum, 2 / 3.0);
    for (int axis = 0; axis < 3; axis++)
        at.axes[axis] = binary(work, CRATON_OPERATION_SUBTRACT, sum, at.axes[axis]);
    return at;
}

static uint32_t emit_noise(compiler *work, const craton_noise_options *options, position at)
{
    cr_noise *noise = new_data(work, 1, cr_noise_size(options));
    if (!noise)
        return 0;
    cr_noise_prepare(options, work->dimensions, noise);
    if (cr_noise_is_turned(options, work->dimensions))
        at = turn_from_axes(work, at);

    bool solid = work->dimensions == 3;
    cr_instruction instruction = {.kind = CR_NODE_NOISE,
                                  .input_count = work->dimensions,
                                  .inputs = {at.axes[0], at.axes[solid ? 1 : 2], at.axes[2]},
                                  .data = noise};
    instruction.on_lattice = shape_of(work, instruction.inputs[CR_ALONG]) == CR_BY_COLUMN &&
                             shape_of(work, instruction.inputs[CR_ACROSS]) == CR_BY_ROW &&
                             (!solid || shape_of(work, instruction.inputs[CR_PLANE]) == 0);
    return emit(work, instruction);
}

static uint32_t emit_distance(compiler *work, const cr_node *node, position at)
{
    double *points = new_data(work, node->rows, 3 * sizeof *points);
    const double *given = node->data->data;
    for (size_t i = 0; points && i < node->rows; i++, given += node->columns) {
        points[3 * i] = given[0];
        points[3 * i + 1] = node->columns == 3 ? given[1] : 0;
        points[3 * i + 2] = given[node->columns - 1];
    }
    uint32_t y = node->columns == 3 ? at.axes[1] : constant(work, 0);
    return emit(work, (cr_instruction){.kind = CR_NODE_DISTANCE,
                                       .input_count = 3,
                                       .inputs = {at.axes[0], y, at.axes[2]},
                                       .data = points,
                                       .data_count = node->rows});
}

static uint32_t emit_samples(compiler *work, const cr_node *node, position at)
{
    cr_instruction instruction = {.kind = CR_NODE_SAMPLES, .input_count = 2, .data = node};
    for (size_t i = 0; i < 2; i++) {
        const craton_samples_options *options = &node->options.samples;
        uint32_t from_origin =
            with_number(work, CRATON_OPERATION_SUBTRACT, at.axes[2 * i], options->origin[i]);
        instruction.inputs[i] =
            with_number(work, CRATON_OPERATION_DIVIDE, from_origin, options->spacing[i]);
    }
    return emit(work, instruction);
}

static uint32_t emit_curve(compiler *work, const cr_node *node, uint32_t input)
{
    cr_span *spans = new_data(work, node->rows, sizeof *spans);
    if (spans)
        cr_curve_fit(node->data->data, node->rows, node->settings.smooth, spans);
    return emit(work, (cr_instruction){.kind = CR_NODE_CURVE,
                                       .input_count = 1,
                                       .inputs = {input},
                                       .data = spans,
                                       .data_count = node->rows});
}

static position each_axis(compiler *work, craton_operation operation, position at,
                          const double numbers[3])
{
    for (int axis = 0; axis < 3; axis++)
        at.axes[axis] = with_number(work, operation, at.axes[axis], numbers[axis]);
    return at;
}

static uint32_t weighted_sum(compiler *work, uint32_t a, double of_a, uint32_t b, double of_b)
{
    a = with_number(work, CRATON_OPERATION_MULTIPLY, a, of_a);
    b = with_number(work, CRATON_OPERATION_MULTIPLY, b, of_b);
    return binary(work, CRATON_OPERATION_ADD, a, b);
}

/* To turn a pattern one way, read it at a position turned the other. */
static position turn_back(compiler *work, const cr_node_settings *turn, position at)
{
    double cosine = craton_cos(turn->angle);
    double sine = craton_sin(turn->angle);
    int first = (turn->axis + 1) % 3;
    int second = (turn->axis + 2) % 3;
    position turned = at;
    turned.axes[first] = weighted_sum(work, at.axes[first], cosine, at.axes[second], sine);
    turned.axes[second] = weighted_sum(work, at.axes[second], cosine, at.axes[first], -sine);
    return turned;
}

static position warp(compiler *work, const cr_node *node, position at)
{
    static const char *const labels[3] = {"warp x", "warp y", "warp z"};
    position warped = at;
    for (int axis = 0; axis < 3; axis += work->dimensions == 3 ? 1 : 2) {
        craton_noise_options options = node->options.noise;
        options.seed = cr_seed_for(options.seed, labels[axis]);
        uint32_t shift = with_number(work, CRATON_OPERATION_MULTIPLY,
                                     emit_noise(work, &options, at), node->settings.amplitude);
        warped.axes[axis] = binary(work, CRATON_OPERATION_ADD, at.axes[axis], shift);
    }
    return warped;
}

static uint32_t compile_field(compiler *work, const craton_field *field, position at);

static uint32_t emit_operation(compiler *work, const cr_node *node, const uint32_t *inputs)
{
    /* The commonest power, and the same bits at a tenth of the cost. */
    const cr_node *exponent = node->kind == CRATON_OPERATION_POW ? &node->inputs[1]->node : NULL;
    if (exponent && exponent->kind == CR_NODE_CONSTANT && exponent->settings.value == 2)
        return binary(work, CRATON_OPERATION_MULTIPLY, inputs[0], inputs[0]);
    cr_instruction instruction = {.kind = node->kind,
                                  .input_count = cr_node_kinds[node->kind].input_count};
    memcpy(instruction.inputs, inputs, sizeof instruction.inputs);
    return emit(work, instruction);
}

/* The deepest input goes first, so that a long chain keeps few values alive. */
static uint32_t compile_operation(compiler *work, const craton_field *field, position at)
{
    const cr_node *node = &field->node;
    uint32_t inputs[CR_MAX_INPUTS] = {0};
    for (int deepest = 1; deepest >= 0; deepest--)
        for (uint32_t i = 0; i < cr_node_kinds[node->kind].input_count; i++)
            if ((node->inputs[i]->depth + 1 == field->depth) == deepest)
                inputs[i] = compile_field(work, node->inputs[i], at);
    return emit_operation(work, node, inputs);
}

/* Where a node that moves space reads its input. */
static position move(compiler *work, const cr_node *node, position at)
{
    position moved = at;
    switch (node->kind) {
    case CR_NODE_TRANSLATE:
        return each_axis(work, CRATON_OPERATION_SUBTRACT, at, node->settings.offset);
    case CR_NODE_SCALE:
        return each_axis(work, CRATON_OPERATION_DIVIDE, at, node->settings.factor);
    case CR_NODE_ROTATE:
        return turn_back(work, &node->settings, at);
    case CR_NODE_WARP:
        return warp(work, node, at);
    default:
        for (int axis = 0; axis < 3; axis++)
            moved.axes[axis] = compile_field(work, node->inputs[1 + axis], at);
        return moved;
    }
}

static uint32_t compile_node(compiler *work, const craton_field *field, position at)
{
    const cr_node *node = &field->node;
    switch (node->kind) {
    case CR_NODE_CONSTANT:
        return constant(work, node->settings.value);
    case CR_NODE_COORDINATE:
        return at.axes[node->settings.axis];
    case CR_NODE_NOISE:
        return emit_noise(work, &node->options.noise, at);
    case CR_NODE_DISTANCE:
        return emit_distance(work, node, at);
    case CR_NODE_SAMPLES:
        return emit_samples(work, node, at);
    case CR_NODE_CURVE:
        return emit_curve(work, node, compile_field(work, node->inputs[0], at));
    default:
        if (node->kind < CR_OPERATION_COUNT)
            return compile_operation(work, field, at);
        return compile_field(work, node->inputs[0], move(work, node, at));
    }
}

static uint32_t compile_field(compiler *work, const craton_field *field, position at)
{
    /* The limit on nodes keeps each index below 2^21. */
    uint64_t where = at.axes[0] | (uint64_t)at.axes[1] << 21 | (uint64_t)at.axes[2] << 42;
    uint32_t value = cr_map_find(&work->done, (uintptr_t)field, where);
    if (value != CR_ABSENT || work->status != CRATON_OK)
        return work->status == CRATON_OK ? value : 0;
    value = compile_node(work, field, at);
    if (work->status == CRATON_OK && work->done.count >= CRATON_MAX_FIELD_NODES)
        work->status = CR_FAIL(work->error, CRATON_ERROR_LIMIT,
                               "the field is past the limit of %d steps, counting a part again for "
                               "each position that it is read at",
                               CRATON_MAX_FIELD_NODES);
    if (work->status == CRATON_OK)
        work->status = cr_map_put(&work->done, (uintptr_t)field, where, value, work->error);
    return value;
}

static craton_status compile(const craton_field *field, uint32_t dimensions, bool for_grid,
                             cr_program *program, craton_error *error)
{
    static const uint32_t shapes[2][2][3] = {
        {{CR_BY_COLUMN, 0, CR_BY_COLUMN}, {CR_BY_COLUMN, CR_BY_COLUMN, CR_BY_COLUMN}},
        {{CR_BY_COLUMN, 0, CR_BY_ROW}, {CR_BY_COLUMN, CR_BY_ROW, 0}},
    };
    compiler work = {.program = program,
                     .dimensions = dimensions,
                     .done = {.context = field->object.context},
                     .error = error};
    position origin;
    for (int axis = 0; axis < 3; axis++)
        origin.axes[axis] = emit(&work, (cr_instruction){
                                            .kind = CR_NODE_COORDINATE,
                                            .shape = shapes[for_grid][dimensions - 2][axis],
                                        });
    program->result = compile_field(&work, field, origin);
    cr_map_release(&work.done);
    CR_TRY(work.status);
    return cr_program_schedule(program, error);
}

craton_status cr_field_program(const craton_field *field, uint32_t dimensions, bool for_grid,
                               const cr_program **program, craton_error *error)
{
    cr_program *_Atomic *kept = &((craton_field *)field)->programs[2 * (dimensions - 2) + for_grid];
    *program = *kept;
    if (*program)
        return CRATON_OK;

    craton_context *context = field->object.context;
    cr_program *made = cr_allocate(context, 1, sizeof *made, error);
    if (!made)
        return CRATON_ERROR_MEMORY;
    *made = (cr_program){.instructions = CR_LIST(context, cr_instruction),
                         .data = {.context = context}};
    craton_status status = compile(field, dimensions, for_grid, made, error);

    /* Threads that race here compile the same program, and the first one's is kept. */
    cr_program *none = NULL;
    if (status != CRATON_OK || !atomic_compare_exchange_strong(kept, &none, made))
        cr_program_free(made);
    *program = *kept;
    return status;
}

void cr_program_free(cr_program *program)
{
    if (!program)
        return;
    cr_list_release(&program->instructions);
    cr_scratch_release(&program->data);
    cr_free(program);
}
