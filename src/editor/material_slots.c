// A material's texture slots. Their previews are decoded on another thread.
#include "document/names.h"
#include "editor/dialogs.h"
#include "editor/material_parts.h"
#include "editor/popup.h"
#include "editor/widgets.h"
#include "tools/materials.h"

#include <string.h>

enum {
    SIDE = 36,              // Pixels on the screen,
    DECODED_SIDE = SIDE * 2 // and enough for a dense one.
};

static const char *const titles[RGS_SLOT_COUNT] = {"Color", "Metal", "Rough", "Normal", "AO",
                                                   "Emit",  "Alpha", "Coat",  "Glass"};

typedef struct Slots Slots;

typedef struct Tile {
    Slots *slots;
    RgsSlot slot;
    GtkWidget *button;
    GtkWidget *picture;
} Tile;

struct Slots {
    RgsEditor *editor;
    GtkWidget *box;
    RgsId material;
    RgsSlot chosen;
    Tile tiles[RGS_SLOT_COUNT];
};

// A slot that is one plane of its map shows as grey.
static void decode(GTask *task, G_GNUC_UNUSED void *source, void *bytes,
                   G_GNUC_UNUSED GCancellable *cancellable)
{
    const RgsPixelPlane plane = GPOINTER_TO_UINT(g_object_get_data(G_OBJECT(task), "plane"));
    const size_t size = (size_t)DECODED_SIDE * DECODED_SIDE * 4;
    RgsPixels pixels;
    const bool is_made = rgs_materials_thumbnail(bytes, DECODED_SIDE, &pixels);
    for (size_t at = 0; is_made && at < size; at += 4) {
        if (plane != RGS_PLANE_COLOR)
            memset(pixels.rgba + at, pixels.rgba[at + plane], 3);
        pixels.rgba[at + RGS_PLANE_ALPHA] = UINT8_MAX;
    }
    g_task_return_pointer(task, is_made ? g_bytes_new_take(pixels.rgba, size) : NULL,
                          (GDestroyNotify)g_bytes_unref);
}

static void show_decoded(G_GNUC_UNUSED GObject *source, GAsyncResult *result, void *data)
{
    g_autoptr(GObject) picture = data;
    g_autoptr(GBytes) pixels = g_task_propagate_pointer(G_TASK(result), NULL);
    if (g_task_get_task_data(G_TASK(result)) != g_object_get_data(picture, "bytes"))
        return;
    g_autoptr(GdkTexture) texture =
        pixels ? gdk_memory_texture_new(DECODED_SIDE, DECODED_SIDE, GDK_MEMORY_R8G8B8A8, pixels,
                                        (size_t)DECODED_SIDE * 4)
               : NULL;
    if (texture)
        gtk_image_set_from_paintable(GTK_IMAGE(picture), GDK_PAINTABLE(texture));
    else
        gtk_image_set_from_icon_name(GTK_IMAGE(picture), "image-missing");
}

static void show_bytes(GtkWidget *picture, GBytes *bytes)
{
    if (bytes == g_object_get_data(G_OBJECT(picture), "bytes"))
        return;
    g_object_set_data_full(G_OBJECT(picture), "bytes", bytes ? g_bytes_ref(bytes) : NULL,
                           (GDestroyNotify)g_bytes_unref);
    gtk_image_clear(GTK_IMAGE(picture));
    if (!bytes)
        return;
    // The picture is not the task's source, which the other thread may be the last to let go of.
    g_autoptr(GTask) task = g_task_new(NULL, NULL, show_decoded, g_object_ref(picture));
    g_object_set_data(G_OBJECT(task), "plane", g_object_get_data(G_OBJECT(picture), "plane"));
    g_task_set_task_data(task, g_bytes_ref(bytes), (GDestroyNotify)g_bytes_unref);
    g_task_run_in_thread(task, decode);
}

static const RgsImage *image_of(const Slots *slots, RgsSlot slot)
{
    const RgsDocument *document = slots->editor->session->document;
    return rgs_material_get(document, slots->material) ? rgs_slot_image(document, slots->material, slot)
                                                       : NULL;
}

// The rarer slots appear once the material has a use for them.
static bool is_wanted(const RgsMaterial *material, RgsSlot slot)
{
    if (slot < RGS_SLOT_OPACITY || !material)
        return slot < RGS_SLOT_OPACITY;
    if (slot == RGS_SLOT_OPACITY)
        return material->alpha_mode != RGS_ALPHA_OPAQUE;
    return material->maps[rgs_slot_map(slot)].texture ||
           (slot == RGS_SLOT_CLEARCOAT ? material->clearcoat : material->transmission) > 0;
}

void rgs_material_slots_show(GtkWidget *widget, RgsId material)
{
    Slots *slots = rgs_material_part_state(widget);
    const RgsDocument *document = slots->editor->session->document;
    slots->material = material;
    for (RgsSlot slot = 0; slot < RGS_SLOT_COUNT; slot++) {
        const Tile *tile = &slots->tiles[slot];
        const bool is_shown = is_wanted(rgs_material_get(document, material), slot);
        const RgsImage *image = is_shown ? image_of(slots, slot) : NULL;
        g_autofree char *name = image ? rgs_names_label(document, image->object.id) : NULL;
        g_autofree char *tooltip = g_strdup_printf("%s: %s\nClick to choose an image%s", rgs_slot_names[slot],
                                                   name ? name : "empty", name ? ", or to clear it" : "");
        g_object_set(tile->button, "visible", is_shown, "tooltip-text", tooltip, NULL);
        show_bytes(tile->picture, image ? image->bytes : NULL);
    }
}

static void take_image(void *data, const char *path)
{
    const Slots *slots = data;
    rgs_materials_set_texture(slots->editor->session, slots->material, slots->chosen, path);
}

static void pick(void *data, GVariant *item)
{
    Slots *slots = data;
    if (g_str_equal(g_variant_get_string(item, NULL), "clear"))
        take_image(slots, NULL);
    else
        rgs_dialog_choose_for(slots->editor, RGS_FILES_IMAGES, take_image, slots);
}

static void click(const Tile *tile)
{
    Slots *slots = tile->slots;
    slots->chosen = tile->slot;
    const RgsMaterial *material = rgs_material_get(slots->editor->session->document, slots->material);
    if (!material || !material->maps[rgs_slot_map(tile->slot)].texture) {
        rgs_dialog_choose_for(slots->editor, RGS_FILES_IMAGES, take_image, slots);
        return;
    }
    g_autoptr(GMenu) menu = g_menu_new();
    rgs_popup_append(menu, "Choose Image…", "slot.pick", "choose");
    rgs_popup_append(menu, "Clear", "slot.pick", "clear");
    rgs_popup_show(slots->box, rgs_widget_place(tile->button, slots->box), G_MENU_MODEL(menu));
}

static GtkWidget *new_tile(Slots *slots, RgsSlot slot)
{
    Tile *tile = &slots->tiles[slot];
    GtkWidget *picture = g_object_new(GTK_TYPE_IMAGE, "pixel-size", SIDE, "halign", GTK_ALIGN_CENTER, NULL);
    g_object_set_data(G_OBJECT(picture), "plane", GUINT_TO_POINTER(rgs_slot_plane(slot)));
    g_autofree char *name = g_strconcat("slot-", rgs_slot_names[slot], NULL);
    GtkWidget *content =
        rgs_box_new(GTK_ORIENTATION_VERTICAL, NULL, picture, gtk_label_new(titles[slot]), NULL);
    *tile = (Tile){slots, slot,
                   g_object_new(GTK_TYPE_BUTTON, "name", name, "child", content, "can-focus", FALSE, NULL),
                   picture};
    g_signal_connect_swapped(tile->button, "clicked", G_CALLBACK(click), tile);
    return tile->button;
}

GtkWidget *rgs_material_slots_new(RgsEditor *editor)
{
    GtkWidget *grid = g_object_new(GTK_TYPE_GRID, "column-homogeneous", TRUE, NULL);
    GtkWidget *box = rgs_box_new(GTK_ORIENTATION_VERTICAL, "material-slots", grid, NULL);
    Slots *slots = rgs_widget_new_state(box, sizeof *slots);
    *slots = (Slots){editor, .box = box};
    for (RgsSlot slot = 0; slot < RGS_SLOT_COUNT; slot++)
        gtk_grid_attach(GTK_GRID(grid), new_tile(slots, slot), (int)slot % RGS_SLOT_OPACITY,
                        (int)slot / RGS_SLOT_OPACITY, 1, 1);
    rgs_popup_add_pick(box, "slot", pick, slots);
    return box;
}
