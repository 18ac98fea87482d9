// How a document was read from its BVH file, as a note on its scene.
#include "formats/bvh.h"

#include "document/node.h"
#include "formats/json.h"

#define UP "extras/rigstep/bvh/up"
#define T_POSE "extras/rigstep/bvh/t_pose"

void rgs_bvh_note_options(RgsDocument *document, RgsBvhOptions options)
{
    if (!options.is_z_up && !options.drops_t_pose)
        return;
    rgs_document_begin(document);
    RgsObject *scene = rgs_document_edit(document, rgs_id_make(RGS_KIND_SCENE, 0));
    scene->source = json_object();
    rgs_json_put(scene->source, UP, json_string(options.is_z_up ? "z" : "y"));
    rgs_json_put(scene->source, T_POSE, json_string(options.drops_t_pose ? "dropped" : "kept"));
    rgs_document_commit(document, "Read", NULL);
    rgs_document_forget_history(document);
}

RgsBvhOptions rgs_bvh_noted_options(const RgsDocument *document)
{
    const RgsObject *scene = rgs_document_get(document, rgs_id_make(RGS_KIND_SCENE, 0));
    const json_t *source = scene ? scene->source : NULL;
    return (RgsBvhOptions){.is_z_up = rgs_json_is(rgs_json_at(source, UP), "z"),
                           .drops_t_pose = rgs_json_is(rgs_json_at(source, T_POSE), "dropped")};
}
