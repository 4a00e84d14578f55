/* Writes 64 x 64 floats of the field whose recipe is the argument, for runs on emulated CPUs. */
#include <craton/craton.h>
#include <stdio.h>
#include <string.h>

int main(int count, char **arguments)
{
    static float values[64 * 64];
    craton_context *context = NULL;
    craton_field *field = NULL;
    craton_error error = {.message = "usage: print_grid RECIPE"};
    if (count != 2 || craton_context_create(NULL, NULL, &context, &error) ||
        craton_field_from_json(context, arguments[1], strlen(arguments[1]), &field, &error) ||
        craton_field_grid(field, 64, 64, NULL, NULL, values, &error)) {
        (void)fprintf(stderr, "%s\n", error.message);
        return 1;
    }
    craton_field_release(field);
    craton_context_release(context);
    return fwrite(values, sizeof values, 1, stdout) != 1;
}
