// The library's gestures, on a library in the scratch folder.
#include "monkey/monkey.h"

#include "support/files.h"
#include "support/support.h"
#include "tools/shelf.h"

void monkey_stock_library(const char *model)
{
    g_setenv("RIGSTEP_LIBRARY", test_scratch("library"), TRUE);
    RgsDocument *document = test_open(model);
    // The items that the commands' examples name.
    test_run(document, "pose save --item Hello --clip Wave --time 1.2 --no-thumbnail");
    test_run(document, "pose save --item Hands/Fist --select 'isHand isLeft' --no-thumbnail");
    test_run(document, "clip save --item Walks/Walk --clip Walk --time 0..0.2 --no-thumbnail");
    test_run(document,
             "clip save --item Wave --clip Wave --time 1..1.3 --select 'isArm isRight' --no-thumbnail");
}

void monkey_use_library(Monkey *monkey)
{
    if (monkey->applying) {
        rgs_applying_finish(g_steal_pointer(&monkey->applying), "it's \"é\" #1",
                            (int)monkey_below(monkey, 140) - 10);
    }
    if (!monkey_rarely(monkey, 8)) {
        return;
    }
    g_autoptr(RgsShelf) shelf = rgs_shelf_new(test_scratch("library"));
    rgs_shelf_refresh(shelf);
    RgsItem *item = rgs_shelf_read(shelf, shelf->shown->pdata[monkey_below(monkey, shelf->shown->len)], NULL);
    RgsApplyOptions options = {.mirrors = monkey_rarely(monkey, 2)};
    options.only_selection = monkey_rarely(monkey, 2);
    options.mode = (RgsPasteMode)monkey_below(monkey, RGS_PASTE_MERGE + 1);
    monkey->applying = rgs_applying_begin(monkey->session, item, options);
    if (monkey->applying && rgs_applying_show(monkey->applying, (int)monkey_below(monkey, 101)) &&
        !monkey_rarely(monkey, 3)) {
        rgs_applying_finish(g_steal_pointer(&monkey->applying), "Stored",
                            100 - 30 * (int)monkey_below(monkey, 2));
    }
}
