// The selection's tags and partner, the selection sets, and mirroring.
#include "document/labels.h"
#include "document/names.h"
#include "editor/actions.h"
#include "editor/bar.h"
#include "editor/chips.h"
#include "editor/keyboard.h"
#include "editor/panels.h"
#include "editor/tag_menu.h"
#include "editor/widgets.h"
#include "tools/tagging.h"

enum {
    MOST_CHIPS = 200
};

typedef struct TagPanel {
    RgsSession *session;
    GtkWidget *selection; // All that needs one.
    GtkWidget *hint;
    GtkWidget *tags;
    GtkWidget *partner;
    GtkWidget *sets;
    GtkWidget *set_entry;
} TagPanel;

static char *describe_partner(RgsSession *session, RgsId lead)
{
    const RgsId partner = rgs_tags_of(rgs_tagging_tags(session), lead)->partner;
    if (!partner || partner == lead)
        return g_strdup(partner ? "Mirrors itself" : "No partner");
    g_autofree char *label = rgs_names_label(session->document, partner);
    return g_strconcat("Mirrors ", label, NULL);
}

// Finding tags takes a moment on a large scene, so a hidden panel waits until it is shown.
static void update(void *data, G_GNUC_UNUSED RgsChange changes)
{
    const TagPanel *panel = data;
    if (!gtk_widget_get_mapped(panel->set_entry))
        return;
    const RgsId lead = rgs_selection_lead(panel->session);
    gtk_widget_set_visible(panel->selection, lead != RGS_NONE);
    gtk_widget_set_visible(panel->hint, lead == RGS_NONE);
    gtk_widget_set_sensitive(panel->set_entry, lead != RGS_NONE);
    rgs_chips_clear(panel->tags);
    g_autoptr(GArray) tags = rgs_tagging_shown(panel->session);
    for (uint32_t i = 0; i < MIN(tags->len, MOST_CHIPS); i++) {
        const RgsShownTag tag = g_array_index(tags, RgsShownTag, i);
        rgs_chips_add(panel->tags, tag.name, tag.is_mixed ? "mixed" : tag.is_stored ? "stored" : NULL);
    }
    g_autofree char *partner = lead ? describe_partner(panel->session, lead) : NULL;
    g_object_set(panel->partner, "label", partner, "tooltip-text", partner, NULL);
    rgs_chips_clear(panel->sets);
    g_autoptr(GPtrArray) sets = rgs_sets_list(panel->session->document);
    for (uint32_t i = 0; i < MIN(sets->len, MOST_CHIPS); i++)
        rgs_chips_add(panel->sets, sets->pdata[i], NULL);
    gtk_widget_set_visible(panel->tags, tags->len > 0);
    gtk_widget_set_visible(panel->sets, sets->len > 0);
}

static void catch_up(TagPanel *panel)
{
    update(panel, 0);
}

static void choose_tag(void *session, const char *name, RgsSelectMode mode)
{
    g_autoptr(GError) error = NULL;
    if (!rgs_tagging_select(session, name, mode, &error))
        rgs_session_tell(session, RGS_NOTICE_ERROR, error->message);
}

static void add_tag(void *session, const char *name)
{
    rgs_tagging_add(session, name);
}

static void remove_tag(void *session, const char *name)
{
    rgs_tagging_remove(session, name);
}

static void choose_set(void *session, const char *name, RgsSelectMode mode)
{
    rgs_tagging_select_set(session, name, mode);
}

static void remove_set(void *session, const char *name)
{
    rgs_tagging_delete_set(session, name);
}

// A name that is refused stays, to be corrected.
static void finish_entry(GtkEditable *entry, RgsSession *session, bool (*take)(RgsSession *, const char *))
{
    const char *text = gtk_editable_get_text(entry);
    if (text[0] && !take(session, text))
        return;
    gtk_editable_set_text(entry, "");
    rgs_keyboard_go_home(GTK_WIDGET(entry));
}

static void enter_tag(GtkEditable *entry, RgsSession *session)
{
    finish_entry(entry, session, rgs_tagging_add);
}

static void enter_set(GtkEditable *entry, RgsSession *session)
{
    finish_entry(entry, session, rgs_tagging_save_set);
}

static GtkWidget *new_entry(const char *name, const char *placeholder, GCallback enter, RgsSession *session)
{
    GtkWidget *entry =
        g_object_new(GTK_TYPE_ENTRY, "name", name, "placeholder-text", placeholder, "hexpand", TRUE, NULL);
    g_signal_connect(entry, "activate", enter, session);
    return entry;
}

static GtkWidget *new_row(GtkWidget *label, GtkWidget *first, GtkWidget *second, GtkWidget *third)
{
    g_object_set(label, "hexpand", TRUE, "ellipsize", PANGO_ELLIPSIZE_MIDDLE, NULL);
    return rgs_box_new(GTK_ORIENTATION_HORIZONTAL, "tag-row", label, first, second, third, NULL);
}

static GtkWidget *new_selection_part(TagPanel *panel)
{
    RgsSession *session = panel->session;
    panel->tags = rgs_chips_new("tag-chips",
                                (RgsChipActions){choose_tag, remove_tag, session, "Select all with this tag",
                                                 "Take this tag off the selection"});
    panel->partner = g_object_new(GTK_TYPE_LABEL, "name", "partner", "xalign", 0.0, NULL);
    return rgs_box_new(
        GTK_ORIENTATION_VERTICAL, "tag-part", panel->tags,
        rgs_box_new(GTK_ORIENTATION_HORIZONTAL, "tag-row",
                    new_entry("new-tag", "Add a tag", G_CALLBACK(enter_tag), session),
                    rgs_tag_menu_new(session, "known-tags", "Add a tag to the selection", add_tag, session),
                    rgs_bar_button_new("reset-tags", "Reset", NULL), NULL),
        new_row(panel->partner, rgs_bar_button_new("select-partners", "Select", NULL),
                rgs_bar_button_new("pair-nodes", "Pair", NULL), NULL),
        NULL);
}

static GtkWidget *new_mirror_part(void)
{
    return rgs_box_new(
        GTK_ORIENTATION_VERTICAL, "mirror-part",
        new_row(rgs_label_new("Mirror body", NULL), rgs_bar_button_new("flip-pose", "Flip", NULL),
                rgs_bar_button_new("pose-to-right", "L → R", NULL),
                rgs_bar_button_new("pose-to-left", "R → L", NULL)),
        new_row(rgs_label_new("Mirror selected", NULL), rgs_bar_button_new("flip-selection", "Flip", NULL),
                rgs_bar_button_new("selection-to-right", "L → R", NULL),
                rgs_bar_button_new("selection-to-left", "R → L", NULL)),
        NULL);
}

GtkWidget *rgs_tag_panel_new(RgsEditor *editor)
{
    RgsSession *session = editor->session;
    GtkWidget *box = rgs_box_new(GTK_ORIENTATION_VERTICAL, "tag-panel", rgs_query_field_new(editor), NULL);
    TagPanel *panel = rgs_widget_new_state(box, sizeof *panel);
    panel->session = session;
    panel->selection = new_selection_part(panel);
    panel->hint = rgs_paragraph_new("Select a joint to see its tags.", "dim-label", 20);
    panel->sets = rgs_chips_new("set-chips", (RgsChipActions){choose_set, remove_set, session,
                                                              "Select this set (Shift toggles, Ctrl removes)",
                                                              "Delete this set"});
    panel->set_entry = new_entry("new-set", "Save the selection as a set", G_CALLBACK(enter_set), session);
    GtkWidget *middle = rgs_box_new(GTK_ORIENTATION_VERTICAL, "tag-parts", panel->hint, panel->selection,
                                    panel->sets, panel->set_entry, NULL);
    gtk_box_append(GTK_BOX(box), g_object_new(GTK_TYPE_SCROLLED_WINDOW, "child", middle, "vexpand", TRUE,
                                              "hscrollbar-policy", GTK_POLICY_NEVER, NULL));
    gtk_box_append(GTK_BOX(box), new_mirror_part());
    g_signal_connect_data(box, "map", G_CALLBACK(catch_up), panel, NULL, G_CONNECT_SWAPPED | G_CONNECT_AFTER);
    rgs_editor_follow(editor, box, RGS_CHANGED_CONTENT | RGS_CHANGED_SELECTION, update, panel);
    return box;
}
