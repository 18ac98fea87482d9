// Pointer and key events, from xdotool.
#include "ui_private.h"

enum {
    DRAG_STEPS = 3
};

// The events queue up while xdotool runs, so their order never depends on the machine's load.
static void send(const char *const *words)
{
    g_autoptr(GStrvBuilder) builder = g_strv_builder_new();
    g_strv_builder_add(builder, "xdotool");
    g_strv_builder_addv(builder, (const char **)words);
    g_auto(GStrv) command = g_strv_builder_end(builder);
    g_autoptr(GError) error = NULL;
    int status = 0;
    g_spawn_sync(NULL, command, NULL, G_SPAWN_SEARCH_PATH, NULL, NULL, NULL, NULL, &status, &error);
    g_assert_no_error(error);
    g_assert_cmpint(status, ==, 0);
    ui_settle();
}

#define xdotool(...) send((const char *const[]){__VA_ARGS__, NULL})

// There is no window manager to do this.
static void focus_front_window(void)
{
    GtkWindow *window = ui_front_window();
    if (gtk_window_is_active(window))
        return;
    XSetInputFocus(ui_display(), ui_native_window(GTK_NATIVE(window)), RevertToParent, CurrentTime);
    ui_settle();
}

void ui_press(const char *keys)
{
    focus_front_window();
    xdotool("key", keys);
}

void ui_type(const char *text)
{
    focus_front_window();
    xdotool("type", "--delay", "0", "--", text);
}

void ui_move(graphene_point_t point)
{
    g_autofree char *x = g_strdup_printf("%d", (int)point.x);
    g_autofree char *y = g_strdup_printf("%d", (int)point.y);
    xdotool("mousemove", x, y);
}

static void use_button(const char *verb, int button)
{
    g_autofree char *number = g_strdup_printf("%d", button);
    xdotool(verb, number);
}

void ui_hold(int button)
{
    use_button("mousedown", button);
}

void ui_release(int button)
{
    use_button("mouseup", button);
}

void ui_click_at(graphene_point_t point, int button, const char *modifier)
{
    // As a hand would: after a drop-down list, GTK misses a click that comes with one jump and no pause.
    ui_move((graphene_point_t){point.x - 2, point.y});
    ui_move(point);
    if (modifier)
        xdotool("keydown", modifier);
    ui_hold(button);
    ui_release(button);
    if (modifier)
        xdotool("keyup", modifier);
}

void ui_click(const char *target)
{
    ui_click_at(ui_point(target, 0.5F, 0.5F), Button1, NULL);
}

void ui_double_click(graphene_point_t point)
{
    ui_move(point);
    xdotool("click", "--repeat", "2", "--delay", "1", "1");
}

void ui_drag(graphene_point_t from, graphene_point_t to, int button, const char *modifier)
{
    ui_move(from);
    if (modifier)
        xdotool("keydown", modifier);
    ui_hold(button);
    for (int step = 1; step <= DRAG_STEPS; step++) {
        graphene_point_t point;
        graphene_point_interpolate(&from, &to, (double)step / DRAG_STEPS, &point);
        ui_move(point);
    }
    ui_release(button);
    if (modifier)
        xdotool("keyup", modifier);
}

void ui_wheel(const char *target, int notches)
{
    ui_move(ui_point(target, 0.5F, 0.5F));
    for (int i = 0; i < ABS(notches); i++)
        use_button("click", notches > 0 ? Button5 : Button4);
}

void ui_choose(const char *menu, const char *item)
{
    ui_click(menu);
    ui_click(item);
}

void ui_fill(const char *target, const char *text)
{
    ui_click(target);
    ui_press("ctrl+a");
    ui_type(text);
}

void ui_run_line(const char *line)
{
    ui_press("ctrl+p");
    ui_find("palette");
    ui_type(line);
    ui_press("Return");
    g_assert_null(ui_peek("palette"));
}

static bool has_used_file_dialog;

// GTK 4.8's file dialog leaks from several threads, under stacks that name only g_malloc.
// NOLINTBEGIN(bugprone-reserved-identifier)
int __lsan_is_turned_off(void);
int __lsan_is_turned_off(void)
{
    return has_used_file_dialog;
}
// NOLINTEND(bugprone-reserved-identifier)

void ui_choose_file(const char *path)
{
    has_used_file_dialog = true;
    ui_wait_until(GTK_IS_FILE_CHOOSER(ui_front_window()));
    ui_settle();
    const bool opens =
        gtk_file_chooser_get_action(GTK_FILE_CHOOSER(ui_front_window())) == GTK_FILE_CHOOSER_ACTION_OPEN;
    ui_press(opens ? "ctrl+l" : "ctrl+a");
    ui_type(path);
    // The dialog looks at the typed folder in the background, and ignores Enter until it has.
    const gint64 start = g_get_monotonic_time();
    for (gint64 next_try = 0; GTK_IS_FILE_CHOOSER(ui_front_window());) {
        if (g_get_monotonic_time() > next_try) {
            ui_press("Return");
            next_try = 2 * g_get_monotonic_time() - start;
        }
        ui_keep_waiting(start, "the file dialog closes");
    }
    ui_settle();
}
