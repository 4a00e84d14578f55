/* Paths are UTF-8 on every system, and a file is replaced whole or not at all. */
#include "check.h"
#include "system.h"

#include <errno.h>

#ifndef _WIN32
#include <sys/file.h>
#endif

/* Latin, CJK, and a character that takes two UTF-16 units. */
#define FOREIGN "h\u00f6he-\u5730\u5f62-\U0001F30B"
#define FORTY "0123456789012345678901234567890123456789"
#define LONG_NAME FORTY FORTY FORTY

/* The system's own calls are the witness, on paths that the compiler has encoded for them. */
#ifdef _WIN32
#define REMOVE_FILE(path) _wremove(L"" path)
#define REMOVE_FOLDER(path) _wrmdir(L"" path)
#else
#define REMOVE_FILE(path) unlink(path)
#define REMOVE_FOLDER(path) rmdir(path)
#endif

static craton_context *context;

static craton_status save_constant(const char *path, double value)
{
    craton_field *field = NULL;
    CHECK_OK(craton_field_constant(context, value, &field, &last_error));
    craton_status status = craton_field_save(field, path, &last_error);
    craton_field_release(field);
    return status;
}

static float load_constant(const char *path)
{
    craton_field *field = NULL;
    float value = 0;
    CHECK_OK(craton_field_load(context, path, &field, &last_error));
    CHECK_OK(craton_field_grid(field, 1, 1, NULL, NULL, &value, &last_error));
    craton_field_release(field);
    return value;
}

static craton_status save_world(const char *folder)
{
    craton_landform_options landform;
    craton_landform_options_init(&landform, sizeof landform);
    landform.shape = CRATON_LAND_INLAND;
    landform.resolution = 9;
    craton_world_save_options options;
    craton_world_save_options_init(&options, sizeof options);
    options.preview_size = 16;
    craton_world *land = NULL;
    craton_world *world = NULL;
    CHECK_OK(craton_world_from_seed(context, &landform, &land, &last_error));
    CHECK_OK(craton_world_add_ground(land, NULL, &world, &last_error));
    craton_status status = craton_world_save(world, folder, &options, &last_error);
    craton_world_release(world);
    craton_world_release(land);
    return status;
}

static void test_a_foreign_name_is_written_replaced_and_read(void)
{
    CHECK_OK(save_constant(FOREIGN ".json", 1));
    CHECK_OK(save_constant(FOREIGN ".json", 2));
    CHECK(load_constant(FOREIGN ".json") == 2);
    CHECK(REMOVE_FILE(FOREIGN ".json") == 0);
}

static void test_foreign_folders_are_made(void)
{
    CHECK_OK(save_world(FOREIGN "/inner/"));
    CHECK(REMOVE_FOLDER(FOREIGN "/inner") != 0 && errno == ENOTEMPTY);
#ifdef _WIN32
    CHECK(_wrename(L"" FOREIGN, L"plain") == 0);
#else
    CHECK(rename(FOREIGN, "plain") == 0);
#endif
    CHECK(empty_folder("plain/inner") > 3);
    CHECK(rmdir("plain/inner") == 0 && rmdir("plain") == 0);
}

static void test_a_path_may_pass_260_characters(void)
{
    CHECK_OK(save_world(LONG_NAME "/" LONG_NAME "/" LONG_NAME));
    const char *path = LONG_NAME "/" LONG_NAME "/" LONG_NAME "/../" LONG_NAME ".json";
    CHECK_OK(save_constant(path, 3));
    CHECK(load_constant(path) == 3);

    /* Shortened a step at a time, for the system's plain calls. */
    CHECK(rename(LONG_NAME, "a") == 0 && rename("a/" LONG_NAME, "b") == 0);
    CHECK(empty_folder("b/" LONG_NAME) > 3 && empty_folder("b") == 1);
    CHECK(rmdir("b/" LONG_NAME) == 0 && rmdir("b") == 0 && rmdir("a") == 0);
}

static void test_failures_name_the_path_and_the_cause(void)
{
    craton_field *field = NULL;
    CHECK_FAILS(craton_field_load(context, FOREIGN ".json", &field, &last_error), CRATON_ERROR_FILE,
                FOREIGN ".json: No such file");
    CHECK(last_error.system_code == ENOENT);
    CHECK(save_constant("absent/a.json", 1) == CRATON_ERROR_FILE);
    CHECK(last_error.system_code == ENOENT);

    CHECK_OK(save_world("folder.json"));
    CHECK(craton_field_load(context, "folder.json", &field, &last_error) == CRATON_ERROR_FILE);
    CHECK(last_error.system_code == EISDIR);
    CHECK(save_constant("folder.json", 1) == CRATON_ERROR_FILE && last_error.system_code == EISDIR);
    CHECK(empty_folder("folder.json") > 3 && rmdir("folder.json") == 0);

    CHECK_OK(save_constant("file.json", 1));
    CHECK(save_world("file.json/inner") == CRATON_ERROR_FILE && last_error.system_code == ENOTDIR);
    CHECK(remove("file.json") == 0);
}

static void test_a_save_replaces_only_its_own_files(void)
{
    CHECK_OK(save_world(FOREIGN));
    CHECK_OK(save_world(FOREIGN));
    CHECK_OK(craton_file_save(context, "mine", 4, FOREIGN "/colors.png", &last_error));
    CHECK_FAILS(save_world(FOREIGN), CRATON_ERROR_FILE, "colors.png, which has changed");
    CHECK(last_error.system_code == EEXIST);
    CHECK(REMOVE_FILE(FOREIGN "/colors.png") == 0);
    CHECK_OK(save_world(FOREIGN));
#ifdef _WIN32
    CHECK(_wrename(L"" FOREIGN, L"plain") == 0);
#else
    CHECK(rename(FOREIGN, "plain") == 0);
#endif
    CHECK(empty_folder("plain") == 12 && rmdir("plain") == 0);
}

static void test_a_hidden_file_goes_once_nobody_holds_it(void)
{
    FILE *held = fopen(".craton-1-2.tmp", "wb");
    CHECK(held);
#ifndef _WIN32
    CHECK(flock(fileno(held), LOCK_EX) == 0);
#endif
    CHECK_OK(save_constant("a.json", 1));
    CHECK(access(".craton-1-2.tmp", F_OK) == 0);
    CHECK(fclose(held) == 0);
    CHECK_OK(save_constant("a.json", 1));
    CHECK(access(".craton-1-2.tmp", F_OK) != 0 && remove("a.json") == 0);
}

#ifdef _WIN32
static void test_windows_spellings_name_one_file(void)
{
    char here[MAX_PATH];
    char path[2 * MAX_PATH];
    CHECK(_getcwd(here, sizeof here));
    (void)snprintf(path, sizeof path, "\\\\?\\%s\\made\\here\\", here);
    CHECK_OK(save_world(path));
    CHECK(empty_folder("made/here") > 3);

    CHECK_OK(save_constant("made\\here\\a.json", 4));
    CHECK(load_constant("made/here/a.json") == 4);
    (void)snprintf(path, sizeof path, "%s\\made/here\\a.json", here);
    CHECK(load_constant(path) == 4);
    (void)snprintf(path, sizeof path, "\\\\?\\%s\\made\\here\\a.json", here);
    CHECK_OK(save_constant(path, 5));
    (void)snprintf(path, sizeof path, "%.2smade\\here\\a.json", here);
    CHECK(load_constant(path) == 5);
    CHECK(empty_folder("made/here") == 1 && rmdir("made/here") == 0 && rmdir("made") == 0);
}

static void test_what_windows_refuses_loses_nothing(void)
{
    CHECK_FAILS(save_constant("\xff.json", 1), CRATON_ERROR_FILE, "not valid UTF-8");
    CHECK_FAILS(save_constant("what?.json", 1), CRATON_ERROR_FILE, "does not allow that name");

    CHECK_OK(save_constant("kept.json", 6));
    HANDLE held =
        CreateFileW(L"kept.json", GENERIC_READ, FILE_SHARE_READ, NULL, OPEN_EXISTING, 0, NULL);
    CHECK(held != INVALID_HANDLE_VALUE);
    CHECK_FAILS(save_constant("kept.json", 7), CRATON_ERROR_FILE, "Another program has it open");
    CHECK(CloseHandle(held));
    CHECK(load_constant("kept.json") == 6 && remove("kept.json") == 0);
}
#endif

int main(void)
{
    char folder[] = "paths-XXXXXX";
    make_temporary_folder(folder);
    CHECK(chdir(folder) == 0);
    context = new_context(1, CRATON_SIMD_AUTO);
    test_a_foreign_name_is_written_replaced_and_read();
    test_foreign_folders_are_made();
    test_a_path_may_pass_260_characters();
    test_failures_name_the_path_and_the_cause();
    test_a_save_replaces_only_its_own_files();
    test_a_hidden_file_goes_once_nobody_holds_it();
#ifdef _WIN32
    test_windows_spellings_name_one_file();
    test_what_windows_refuses_loses_nothing();
#endif
    finish_context(context);
    /* Only an empty folder goes, so no temporary file was left behind. */
    CHECK(chdir("..") == 0 && rmdir(folder) == 0);
    return 0;
}
