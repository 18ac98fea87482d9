// What the material panel does.
#include "monkey/monkey.h"

#include "support/textures.h"
#include "tools/materials.h"

static void change_factor(Monkey *monkey, RgsId material)
{
    static const char *const TEXTS[] = {"0.5", "+=0.25", "on", "mask", "blend", "-3", "1/0"};
    RgsSession *session = monkey->session;
    const RgsGesture gesture = rgs_gesture_begin(session);
    g_autoptr(GArray) rows = rgs_materials_rows(session, material);
    const RgsRow *row = rgs_rows_at(rows, monkey_below(monkey, rows->len));
    if (monkey_rarely(monkey, 2)) {
        (void)rgs_materials_type(session, gesture, row, monkey_pick(monkey, TEXTS), NULL);
        return;
    }
    rgs_materials_drag(session, gesture, row, g_rand_double_range(monkey->random, -300, 300));
    if (!monkey_rarely(monkey, 4)) {
        rgs_materials_end_drag(session, gesture, row);
    }
}

void monkey_use_materials(Monkey *monkey)
{
    RgsSession *session = monkey->session;
    const RgsId material = monkey_object(monkey, RGS_KIND_MATERIAL);
    const uint32_t choice = monkey_below(monkey, 8);
    if (choice == 0) {
        rgs_materials_assign(session, material,
                             monkey_rarely(monkey, 2) ? rgs_materials_follow(session, RGS_NONE) : RGS_NONE);
    } else if (choice < 4) {
        const uint32_t color = monkey_below(monkey, 4) * 0x40302055U;
        g_autofree char *name = g_strdup_printf("images/%08x.png", color);
        rgs_materials_set_texture(session, material, (RgsSlot)monkey_below(monkey, RGS_SLOT_COUNT),
                                  choice < 3 ? test_image(name, 2, color) : NULL);
    } else if (rgs_material_get(session->document, material)) {
        change_factor(monkey, material);
    }
}
