#include "support/keys.h"

#include "document/keying.h"
#include "document/names.h"
#include "support/files.h"

const char *test_keyed_file(const char *name)
{
    RgsDocument *document = test_open(test_write_json(
        "bare.gltf", "{'asset':{'version':'2.0'},'nodes':[{'name':'A'},{'name':'B'},{'name':'C'}]}"));
    test_run(document, "clip new --name Move");
    test_run(document, "keys paste --clip Move --node A --channel tx --keys '0,1 0.33333334,2 1,3'");
    test_run(document, "keys paste --clip Move --node A --channel ry --keys '0.33333334,40 0.6666667,50'");
    test_run(document, "keys paste --clip Move --node B --channel tx --keys '0.33333334,6 0.6666667,7'");
    return test_save(document, name);
}

const char *test_keys(const RgsDocument *document, const char *node, const char *channel)
{
    RgsChannel found;
    g_assert_true(
        rgs_channel_find(document, rgs_names_first(document, RGS_KIND_NODE, node), channel, &found, NULL));
    const GArray *curve = rgs_channel_curve(document, rgs_id_make(RGS_KIND_CLIP, 0), found);
    GString *text = g_string_new(NULL);
    for (uint32_t i = 0; curve && i < curve->len; i++) {
        const RgsKey *key = rgs_curve_key(curve, i);
        g_string_append_printf(text, "%s%.4g=%.4g", i ? " " : "", key->time * 30.0, (double)key->value);
    }
    g_test_queue_free(text->str);
    return g_string_free(text, FALSE);
}
