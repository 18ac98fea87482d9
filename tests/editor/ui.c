// The X server, the window, waiting and finding widgets.
#include "ui_private.h"

#include "editor/toolkit.h"
#include "support/edits.h"
#include "support/files.h"
#include "tools/jobs.h"

#ifdef __SANITIZE_ADDRESS__
#include <sanitizer/lsan_interface.h>
#define excuse_leak(object) __lsan_ignore_object(object)
#else
#define excuse_leak(object) (void)(object)
#endif

enum {
    FIRST_QUARK_COUNT = 2048,
    PATIENCE_SECONDS = 180,
    POLL_MICROSECONDS = 2000
};

static GSubprocess *server;
static RgsEditor *editor;

// What fontconfig and the graphics driver keep until the process ends.
// Reserved names are how LeakSanitizer asks.
// NOLINTBEGIN(bugprone-reserved-identifier)
const char *__lsan_default_suppressions(void);
const char *__lsan_default_suppressions(void)
{
    return "leak:libfontconfig\nleak:_dri.so\nleak:libgallium\nleak:libLLVM\nleak:libGLX\nleak:libEGL\n";
}

// GCC 12's sanitizer can misjudge the thread-local storage of a loaded library, and then crash in its scan.
const char *__asan_default_options(void);
const char *__asan_default_options(void)
{
    return "intercept_tls_get_addr=0";
}

// GLib 2.74 drops its first table of quarks on purpose once that is full, under a stack that names only
// g_malloc. It makes the table as it loads, so that is the first block of its size; this keeps it reachable.
void __sanitizer_malloc_hook(const volatile void *block, size_t size);
void __sanitizer_malloc_hook(const volatile void *block, size_t size)
{
    static const volatile void *volatile first_quarks;
    if (!first_quarks && size == FIRST_QUARK_COUNT * sizeof(char *))
        first_quarks = block;
}
// NOLINTEND(bugprone-reserved-identifier)

// Keeps the driver loaded, so that LeakSanitizer can still see and name what it holds.
int dlclose(void *library);
int dlclose(G_GNUC_UNUSED void *library)
{
    return 0;
}

// GTK makes up a motion, with no time, after each layout. GTK 4.8 now and then leaks one that comes during a
// click, under a stack that names only g_malloc.
static gboolean excuse_made_up_motion(G_GNUC_UNUSED GSignalInvocationHint *hint, G_GNUC_UNUSED guint count,
                                      const GValue *values, G_GNUC_UNUSED void *data)
{
    GdkEvent *event = g_value_peek_pointer(&values[1]);
    if (gdk_event_get_event_type(event) == GDK_MOTION_NOTIFY && gdk_event_get_time(event) == GDK_CURRENT_TIME)
        excuse_leak(event);
    return TRUE;
}

// GTK 4.8 now and then leaks its record of a drag from another window, which the editor never holds.
static void excuse_drop(GObject *drop)
{
    G_OBJECT_CLASS(g_type_class_peek(G_TYPE_OBJECT))->constructed(drop);
    excuse_leak(drop);
}

// With -terminate it also ends after a crash. With -r a key that is slow to come up does not repeat.
static char *start_server(void)
{
    g_autoptr(GError) error = NULL;
    server = g_subprocess_new(G_SUBPROCESS_FLAGS_STDOUT_PIPE, &error, "Xvfb", "-displayfd", "1", "-screen",
                              "0", "1400x900x24", "-nolisten", "tcp", "-terminate", "-r", NULL);
    g_assert_no_error(error);
    g_autoptr(GDataInputStream) output = g_data_input_stream_new(g_subprocess_get_stdout_pipe(server));
    g_autofree char *number = g_data_input_stream_read_line(output, NULL, NULL, &error);
    g_assert_nonnull(number);
    return g_strconcat(":", number, NULL);
}

void ui_init(int *count, char ***words)
{
    static const char *const settings[][2] = {
        {"DBUS_SESSION_BUS_ADDRESS", "disabled:"}, {"GDK_BACKEND", "x11"}, {"GIO_USE_VFS", "local"},
        {"GSETTINGS_BACKEND", "memory"},           {"GTK_A11Y", "none"},   {"LC_ALL", "C.UTF-8"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(settings); i++)
        g_setenv(settings[i][0], settings[i][1], TRUE);
    g_test_init(count, words, NULL);
    g_autofree char *display = start_server();
    g_setenv("DISPLAY", display, TRUE);
    g_assert_true(rgs_toolkit_start());
    G_OBJECT_CLASS(g_type_class_ref(GDK_TYPE_DROP))->constructed = excuse_drop;
    g_type_class_ref(GDK_TYPE_SURFACE);
    g_signal_add_emission_hook(g_signal_lookup("event", GDK_TYPE_SURFACE), 0, excuse_made_up_motion, NULL,
                               NULL);
    // The file dialog would list our scratch files among the user's recent ones.
    g_object_set(gtk_settings_get_default(), "gtk-recent-files-enabled", FALSE, NULL);
    // A blinking cursor would keep the window from falling asleep.
    g_object_set(gtk_settings_get_default(), "gtk-cursor-blink", FALSE, NULL);
}

int ui_run(void)
{
    const int status = g_test_run();
    g_object_unref(server);
    return status;
}

Display *ui_display(void)
{
    return gdk_x11_display_get_xdisplay(gdk_display_get_default());
}

Window ui_native_window(GtkNative *native)
{
    return gdk_x11_surface_get_xid(gtk_native_get_surface(native));
}

RgsEditor *ui_editor(void)
{
    return editor;
}

static void close_editor(G_GNUC_UNUSED void *data)
{
    g_clear_pointer(&editor, rgs_editor_free);
    ui_settle();
}

RgsEditor *ui_open(const char *path)
{
    g_clear_pointer(&editor, rgs_editor_free);
    editor = rgs_editor_new((RgsReadOptions){0}, (RgsFolders){test_scratch("config"), test_scratch("state")});
    g_test_queue_destroy(close_editor, NULL);
    g_key_file_set_string(editor->settings, "library", "folder", test_scratch("library"));
    if (path)
        rgs_job_open(editor->session, path);
    gtk_window_present(editor->window);
    ui_move(ui_point("editor", 0.9F, 0.01F));
    return editor;
}

const char *ui_demo_file(const char *name)
{
    const char *path = test_scratch(name);
    g_autoptr(RgsSession) session = rgs_session_new((RgsReadOptions){0});
    g_assert_true(rgs_job_open_demo(session) && rgs_job_save(session, path));
    return path;
}

void ui_keep_waiting(gint64 start, const char *what)
{
    if (g_get_monotonic_time() - start > (gint64)PATIENCE_SECONDS * G_USEC_PER_SEC)
        g_error("gave up waiting until %s", what);
    if (!g_main_context_iteration(NULL, FALSE))
        g_usleep(POLL_MICROSECONDS);
}

bool ui_is_asleep(void)
{
    int priority = 0;
    int timeout = 0;
    g_main_context_acquire(NULL);
    const bool is_ready = g_main_context_prepare(NULL, &priority);
    g_main_context_query(g_main_context_default(), priority, &timeout, NULL, 0);
    g_main_context_release(NULL);
    return !is_ready && timeout < 0;
}

GtkWindow *ui_front_window(void)
{
    GListModel *windows = gtk_window_get_toplevels();
    for (guint i = g_list_model_get_n_items(windows); i-- > 0;) {
        g_autoptr(GtkWidget) window = g_list_model_get_item(windows, i);
        if (gtk_widget_get_mapped(window))
            return GTK_WINDOW(window);
    }
    return NULL;
}

// Pointer motion and layout wait for the frame clock, so a frame must pass.
static void pass_frame(void)
{
    if (!ui_front_window())
        return;
    g_autoptr(GtkWidget) window = g_object_ref(GTK_WIDGET(ui_front_window()));
    g_autoptr(GdkFrameClock) clock = g_object_ref(gtk_widget_get_frame_clock(window));
    const gint64 frame = gdk_frame_clock_get_frame_counter(clock);
    gdk_frame_clock_request_phase(clock, GDK_FRAME_CLOCK_PHASE_LAYOUT);
    ui_wait_until(gdk_frame_clock_get_frame_counter(clock) > frame || !gtk_widget_get_mapped(window));
}

void ui_settle(void)
{
    // Twice: a menu or dialog that the first round opens is placed by the server's answer.
    for (int round = 0; round < 2; round++) {
        gdk_display_sync(gdk_display_get_default());
        ui_wait_until(XPending(ui_display()) == 0);
        pass_frame();
    }
}

static bool is_target(GtkWidget *widget, const char *target)
{
    return g_str_equal(gtk_widget_get_name(widget), target) ||
           (GTK_IS_LABEL(widget) && g_str_equal(gtk_label_get_text(GTK_LABEL(widget)), target));
}

static GtkWidget *search(GtkWidget *widget, const char *target, bool in_popover_only)
{
    if (!gtk_widget_get_mapped(widget))
        return NULL;
    in_popover_only = in_popover_only && !GTK_IS_POPOVER(widget);
    if (!in_popover_only && is_target(widget, target))
        return gtk_widget_get_width(widget) > 0 ? widget : NULL;
    GtkWidget *found = NULL;
    for (GtkWidget *child = gtk_widget_get_first_child(widget); child && !found;
         child = gtk_widget_get_next_sibling(child))
        found = search(child, target, in_popover_only);
    return found;
}

GtkWidget *ui_peek(const char *target)
{
    GtkWidget *window = GTK_WIDGET(ui_front_window());
    GtkWidget *found = window ? search(window, target, true) : NULL;
    return found || !window ? found : search(window, target, false);
}

GtkWidget *ui_find(const char *target)
{
    for (const gint64 start = g_get_monotonic_time(); !ui_peek(target);)
        ui_keep_waiting(start, target);
    return ui_peek(target);
}

const char *ui_text(const char *target)
{
    return gtk_label_get_text(GTK_LABEL(ui_find(target)));
}

graphene_rect_t ui_bounds(const char *target)
{
    GtkWidget *widget = ui_find(target);
    GtkNative *native = gtk_widget_get_native(widget);
    graphene_rect_t bounds;
    g_assert_true(gtk_widget_compute_bounds(widget, GTK_WIDGET(native), &bounds));
    double inset[2];
    gtk_native_get_surface_transform(native, &inset[0], &inset[1]);
    int origin[2];
    Window child = None;
    XTranslateCoordinates(ui_display(), ui_native_window(native), DefaultRootWindow(ui_display()),
                          (int)inset[0], (int)inset[1], &origin[0], &origin[1], &child);
    return *graphene_rect_offset(&bounds, (float)origin[0], (float)origin[1]);
}

graphene_point_t ui_point(const char *target, float across, float down)
{
    const graphene_rect_t bounds = ui_bounds(target);
    return (graphene_point_t){bounds.origin.x + bounds.size.width * across,
                              bounds.origin.y + bounds.size.height * down};
}

RgsDocument *ui_save_and_open(void)
{
    const RgsSession *session = ui_editor()->session;
    ui_press("ctrl+s");
    ui_wait_until(!rgs_session_is_modified(session));
    return test_open(session->path);
}

vec3s ui_place_of(const char *node)
{
    const RgsSession *session = ui_editor()->session;
    return rgs_pose_position(session->pose, test_find(session->document, RGS_KIND_NODE, node));
}
