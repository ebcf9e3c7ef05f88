/* A libretro core that does on request what real ones do by accident.
 *
 * Its content is its RAM. Its keys:
 *   t  types ten glyphs, five frames apart     c  crashes
 *   l  reacts twenty frames late               h  hangs
 *   a  starts an endless animation             q  quits
 *   f  fades through black to another scene    w  writes to its content's folder
 *   p  adds one to the byte that RAM points to k  counts the frames that it is held
 *   r  halves the resolution                   g  writes garbage among the replies
 */
#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum { WIDTH = 64, HEIGHT = 40, PITCH = 80, RAM = 4096, HELD = 2, FILES = 3, REPLIES = 3 };

static struct {
    char magic[4], scene;
    int32_t age, small;
    uint8_t ram[RAM];
} game = {"GAME"};

static bool (*environment)(unsigned, void *);
static void (*video)(const void *, unsigned, unsigned, size_t);
static size_t (*audio)(const int16_t *, size_t);
static int16_t (*input)(unsigned, unsigned, unsigned, unsigned);
static int format;
static char save_file[4096];
static uint32_t canvas[HEIGHT * PITCH];

struct variable { const char *key, *value; };

static void on_key(bool down, unsigned code, uint32_t glyph, uint16_t modifiers) {
    if (!down) return;
    if (code == 'c') { puts("about to crash"); fflush(stdout); abort(); }
    if (code == 'h') for (volatile int ever = 1; ever;) {}
    if (code == 'q') environment(7, NULL);
    if (code == 'p') game.ram[game.ram[0] | game.ram[1] << 8]++;
    if (code == 'g') write(REPLIES, "garbage", 7);
    if (code == 'r') game.small = 1;
    if (code == 'w') { FILE *file = fopen(save_file, "a"); fputc('x', file); fclose(file); }
    if (code < 128 && strchr("tlaf", code)) game.scene = code, game.age = 0;
}

static void paint(int x, int y, unsigned r, unsigned g, unsigned b) {
    uint16_t *narrow = (uint16_t *)canvas + y * PITCH + x;
    unsigned noise = rand(); /* in the bits that hold no colour */
    if (format == 1) canvas[y * PITCH + x] = noise << 24 | r << 16 | g << 8 | b;
    if (format == 2) *narrow = r >> 3 << 11 | g >> 2 << 5 | b >> 3;
    if (format == 0) *narrow = noise << 15 | r >> 3 << 10 | g >> 3 << 5 | b >> 3;
}

void retro_run(void) {
    static const int16_t sound[2 * 100] = {1000, -1000};
    int age = ++game.age, light = 255, marks = 0;
    if (game.scene == 't') marks = age / 5 < 10 ? age / 5 + 1 : 10;
    if (game.scene == 'l') marks = age > 32 ? 20 : 0;
    if (game.scene == 'a') marks = 1 + age / 4 % 3;
    if (game.scene == 'f') light = age < 16 ? 255 - 16 * age : age < 60 ? 0 : 16 * (age - 59);
    if (light > 255) light = 255, marks = 30;
    game.ram[HELD] += input(0, 3, 0, 'k') != 0;
    FILE *file = fopen(save_file, "r");
    if (file) fseek(file, 0, SEEK_END), game.ram[FILES] = ftell(file), fclose(file);

    for (size_t index = 0; index < HEIGHT * PITCH; index++) canvas[index] = rand();
    for (int y = 0; y < HEIGHT; y++)
        for (int x = 0; x < WIDTH; x++) paint(x, y, light, light, 0);
    for (int x = 0; x < marks; x++) paint(x, 0, 0, 0, 255);
    video(canvas, WIDTH >> game.small, HEIGHT >> game.small, PITCH * (format == 1 ? 4 : 2));
    audio(sound, 100);
}

bool retro_load_game(const char **path) {
    FILE *file = fopen(*path, "rb");
    size_t size = fread(game.ram, 1, RAM, file);
    fclose(file);
    if (size != RAM) {
        struct { const char *text; unsigned frames; } message = {"The file is too short."};
        return environment(6, &message) && false;
    }
    snprintf(save_file, sizeof save_file, "%s.sav", *path);

    struct variable option = {"test_format"};
    environment(15, &option);
    format = !strcmp(option.value, "8888") ? 1 : !strcmp(option.value, "565") ? 2 : 0;
    void *keyboard = on_key;
    struct { uint64_t flags; void *at; size_t unused[4], size; void *space; } region = {
        0, game.ram, {0}, RAM};
    struct { void *regions; unsigned count; } map = {&region, 1};
    puts("cores print what they like");
    fflush(stdout);
    return environment(10, &format) && environment(12, &keyboard) && environment(36 | 1 << 16, &map);
}

void retro_set_environment(bool (*callback)(unsigned, void *)) {
    struct variable options[] = {
        {"test_format", "Pixels; 8888|565|1555"}, {"test_fps", "Rate; 60|0|-1|nan|inf|1e-9"}, {0}};
    (environment = callback)(16, options);
}

void retro_get_system_info(void *info) {
    struct { const char *name, *version, *kinds; bool path, extract; } ours = {
        "Test core", "1", "ram|bat", true};
    memcpy(info, &ours, sizeof ours);
}

void retro_get_system_av_info(void *info) {
    struct variable option = {"test_fps"};
    environment(15, &option);
    double fps = strtod(option.value, NULL);
    struct { unsigned size[4]; float aspect; double fps, rate; } ours = {{0}, 0, fps, 100 * fps};
    memcpy(info, &ours, sizeof ours);
}

size_t retro_serialize_size(void) { return sizeof game; }
bool retro_serialize(void *state, size_t size) { return memcpy(state, &game, size); }
bool retro_unserialize(const void *state, size_t size) {
    if (size == 4 && !memcmp(state, "BOOM", 4)) abort();
    return size == sizeof game && !memcmp(state, "GAME", 4) && memcpy(&game, state, size);
}

unsigned retro_api_version(void) { return 1; }
void retro_init(void) {}
void retro_set_video_refresh(void *callback) { video = callback; }
void retro_set_audio_sample(void *callback) {}
void retro_set_audio_sample_batch(void *callback) { audio = callback; }
void retro_set_input_poll(void *callback) {}
void retro_set_input_state(void *callback) { input = callback; }
void retro_set_controller_port_device(unsigned port, unsigned device) {}
void *retro_get_memory_data(unsigned kind) { return NULL; }
size_t retro_get_memory_size(unsigned kind) { return 0; }
