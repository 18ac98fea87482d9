// The dialog in which a merge is looked at, corrected and made.
#include "editor/merge_parts.h"

#include "editor/dialogs.h"
#include "editor/drop_down.h"
#include "editor/file_actions.h"
#include "editor/widgets.h"
#include "formats/disk.h"
#include "tools/jobs.h"

#define STATE_KEY "rgs-merge-dialog"

typedef struct Dialog {
    RgsEditor *editor;
    RgsReview *review;
    GtkWidget *message;
    RgsBvhSwitches switches;
} Dialog;

static void tell(const Dialog *dialog, const char *text, const char *style)
{
    gtk_label_set_text(GTK_LABEL(dialog->message), text);
    gtk_widget_set_css_classes(dialog->message, (const char *[]){style, NULL});
}

static void show_warnings(const Dialog *dialog)
{
    const GPtrArray *warnings = rgs_review_source(dialog->review)->warnings;
    g_autoptr(GString) text = g_string_new(NULL);
    for (uint32_t i = 0; i < warnings->len; i++)
        g_string_append_printf(text, "%sWarning: %s", i ? "\n" : "", (const char *)warnings->pdata[i]);
    tell(dialog, text->str, "warning");
}

static void choose_clip(GtkDropDown *clips, G_GNUC_UNUSED GParamSpec *property, const Dialog *dialog)
{
    rgs_review_show(dialog->review, gtk_drop_down_get_selected(clips));
    show_warnings(dialog);
}

static void read_switches(const Dialog *dialog)
{
    RgsBvhOptions wanted;
    if (!rgs_bvh_switches_differ(dialog->switches, dialog->review->options, &wanted))
        return;
    g_autoptr(GError) error = NULL;
    if (rgs_review_configure(dialog->review, wanted, &error)) {
        show_warnings(dialog);
        return;
    }
    tell(dialog, error->message, "error");
    rgs_bvh_switches_show(dialog->switches, dialog->review->options);
}

// A desktop's own file chooser may answer after the dialog has gone.
static const Dialog *open_dialog(const RgsEditor *editor)
{
    return editor->window ? g_object_get_data(G_OBJECT(editor->window), STATE_KEY) : NULL;
}

static void load_from(RgsEditor *editor, const char *path)
{
    const Dialog *dialog = open_dialog(editor);
    g_autoptr(GError) error = NULL;
    if (dialog && rgs_review_load_mapping(dialog->review, path, &error))
        tell(dialog, "Loaded the mapping.", "hint");
    else if (dialog)
        tell(dialog, error->message, "error");
}

static void save_to(RgsEditor *editor, const char *path)
{
    const Dialog *dialog = open_dialog(editor);
    g_autoptr(GError) error = NULL;
    if (dialog && rgs_review_save_mapping(dialog->review, path, &error))
        tell(dialog, "Saved the mapping.", "hint");
    else if (dialog)
        tell(dialog, error->message, "error");
}

static void load_mapping(const Dialog *dialog)
{
    rgs_dialog_choose_to_open(dialog->editor, RGS_FILES_MAPPINGS, load_from);
}

static void save_mapping(const Dialog *dialog)
{
    g_autofree char *stem = rgs_disk_stem(rgs_review_source(dialog->review)->path);
    g_autofree char *name = g_strconcat(stem, ".map", NULL);
    rgs_dialog_choose_to_save_as(dialog->editor, RGS_FILES_MAPPINGS, name, save_to);
}

static void tell_failure(RgsSession *session, const GError *error)
{
    g_autofree char *text = g_strconcat("Nothing was merged: ", error->message, NULL);
    rgs_session_tell(session, session->was_cancelled ? RGS_NOTICE_PASSING : RGS_NOTICE_ERROR, text);
}

// The dialog goes first, so that the window's Cancel can be reached.
static void merge(GtkWidget *button, Dialog *dialog)
{
    g_autoptr(GError) error = NULL;
    g_autoptr(GPtrArray) calls = rgs_review_calls(dialog->review, &error);
    if (!calls) {
        tell(dialog, error->message, "error");
        return;
    }
    RgsSession *session = dialog->editor->session;
    const uint32_t count = g_strv_length(dialog->review->paths);
    g_autofree char *summary =
        g_strdup_printf("Merged the clips of %u file%s.", count, count == 1 ? "" : "s");
    rgs_dialog_close(button);
    if (!rgs_job_run_all(session, (RgsCall *const *)calls->pdata, calls->len, summary, &error))
        tell_failure(session, error);
}

static void open_instead(GtkWidget *button, const Dialog *dialog)
{
    g_autofree char *path = g_strdup(dialog->review->paths[0]);
    RgsEditor *editor = dialog->editor;
    rgs_dialog_close(button);
    rgs_action_open_file(editor, path);
}

static GtkWidget *new_bar(Dialog *dialog)
{
    const RgsReview *review = dialog->review;
    GtkStringList *labels = gtk_string_list_new(NULL);
    bool has_bvh = false, has_t_pose = false;
    for (uint32_t i = 0; i < review->clips->len; i++) {
        const RgsMergeSource *source =
            rgs_merging_source(review->merging, g_array_index(review->clips, RgsReviewClip, i).source);
        has_bvh |= rgs_model_format(source->path) == RGS_MODEL_BVH;
        has_t_pose |= source->opened.t_pose_frames > 0;
        gtk_string_list_take(labels, rgs_review_clip_label(review, i));
    }
    GtkWidget *clips = rgs_drop_down_new(labels);
    g_object_set(clips, "name", "merge-clips", "tooltip-text", "The clip that is shown; all are merged",
                 "width-request", 240, NULL);
    g_signal_connect(clips, "notify::selected", G_CALLBACK(choose_clip), dialog);
    dialog->switches = rgs_bvh_switches_new(review->options, G_CALLBACK(read_switches), dialog);
    gtk_widget_set_visible(GTK_WIDGET(dialog->switches.drops), has_t_pose);
    gtk_widget_set_visible(GTK_WIDGET(dialog->switches.z_up), has_bvh);
    GtkWidget *load = rgs_button_new("merge-load", "Load Mapping…", "Correct the mapping from a file",
                                     G_CALLBACK(load_mapping), dialog);
    g_object_set(load, "hexpand", TRUE, "halign", GTK_ALIGN_END, NULL);
    return rgs_box_new(
        GTK_ORIENTATION_HORIZONTAL, "merge-bar", clips, dialog->switches.drops, dialog->switches.z_up, load,
        rgs_button_new("merge-save", "Save Mapping…", "As text, for later merges and for merge --map",
                       G_CALLBACK(save_mapping), dialog),
        NULL);
}

static void forget(const Dialog *dialog)
{
    if (open_dialog(dialog->editor) == dialog)
        g_object_set_data(G_OBJECT(dialog->editor->window), STATE_KEY, NULL);
}

// Takes the review over.
static void present(RgsEditor *editor, RgsReview *review)
{
    GtkWidget *content = rgs_box_new(GTK_ORIENTATION_VERTICAL, "merge", NULL);
    Dialog *dialog = rgs_widget_new_state(content, sizeof *dialog);
    *dialog = (Dialog){editor, review, .message = rgs_paragraph_new("", NULL, 120)};
    g_object_set(dialog->message, "name", "merge-message", "valign", GTK_ALIGN_START, NULL);
    g_object_set_data_full(G_OBJECT(content), "review", review, (GDestroyNotify)rgs_review_free);
    gtk_box_append(GTK_BOX(content), new_bar(dialog));
    gtk_box_append(GTK_BOX(content),
                   rgs_box_new(GTK_ORIENTATION_HORIZONTAL, "merge-body", rgs_merge_view_new(editor, review),
                               rgs_merge_mapping_new(editor, review), NULL));
    gtk_box_append(GTK_BOX(content),
                   g_object_new(GTK_TYPE_SCROLLED_WINDOW, "child", dialog->message, "hscrollbar-policy",
                                GTK_POLICY_NEVER, "min-content-height", 36, NULL));
    show_warnings(dialog);
    GtkWindow *window = rgs_dialog_new(editor, "Merge Clips", content);
    if (!review->paths[1])
        g_signal_connect(rgs_dialog_add_button(window, "_Open Instead", false), "clicked",
                         G_CALLBACK(open_instead), dialog);
    g_autofree char *label =
        g_strdup_printf("_Merge %u Clip%s", review->clips->len, review->clips->len == 1 ? "" : "s");
    g_signal_connect(rgs_dialog_add_button(window, label, true), "clicked", G_CALLBACK(merge), dialog);
    g_object_set_data(G_OBJECT(editor->window), STATE_KEY, dialog);
    g_signal_connect_swapped(content, "unrealize", G_CALLBACK(forget), dialog);
    gtk_window_present(window);
}

void rgs_merge_dialog_show(RgsEditor *editor, const char *const *paths)
{
    rgs_session_set_playing(editor->session, false);
    g_autoptr(GError) error = NULL;
    g_autoptr(RgsReview) review = rgs_review_new(editor->session, paths, &error);
    if (!review)
        tell_failure(editor->session, error);
    else if (review->clips->len > 0)
        present(editor, g_steal_pointer(&review));
    else if (paths[1])
        rgs_session_tell(editor->session, RGS_NOTICE_ERROR,
                         "Nothing was merged: none of the files has a clip.");
    else
        rgs_action_open_file(editor, paths[0]);
}

void rgs_action_merge(RgsEditor *editor)
{
    rgs_dialog_choose_many(editor, RGS_FILES_CLIPS, rgs_merge_dialog_show);
}
