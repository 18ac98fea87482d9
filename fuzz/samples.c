// Small sound files, from which the targets make their seeds.
#include "fuzz.h"

#include "demo/demo.h"
#include "formats/bvh.h"
#include "formats/glb.h"
#include "formats/image.h"
#include "formats/uri.h"

#include <meshoptimizer.h>
#include <string.h>

GBytes *fuzz_text(const char *text)
{
    return g_bytes_new_take(g_strdup(text), strlen(text));
}

GBytes *fuzz_json(const char *text)
{
    return g_bytes_new_take(g_strdelimit(g_strdup(text), "'", '"'), strlen(text));
}

static void add_chain(GString *text, const char *side, const char *const *names, vec3s start, vec3s step)
{
    for (int i = 0; i < 3; i++) {
        const vec3s offset = i == 0 ? start : step;
        g_string_append_printf(text,
                               "JOINT %s%s\n{\nOFFSET %g %g %g\nCHANNELS 3 Zrotation Xrotation Yrotation\n",
                               side, names[i], offset.x, offset.y, offset.z + (i == 1 ? 2.0F : 0.0F));
    }
    g_string_append(text, "End Site\n{\nOFFSET 0 -4 9\n}\n}\n}\n}\n");
}

GBytes *fuzz_figure_text(void)
{
    static const char *const leg[] = {"UpLeg", "Leg", "Foot"}, *const arm[] = {"Arm", "ForeArm", "Hand"};
    GString *text = g_string_new("HIERARCHY\nROOT Hips\n{\nOFFSET 0 0 0\n"
                                 "CHANNELS 6 Xposition Yposition Zposition Zrotation Xrotation Yrotation\n");
    add_chain(text, "Left", leg, (vec3s){{9, -5, 0}}, (vec3s){{0, -42, 0}});
    add_chain(text, "Right", leg, (vec3s){{-9, -5, 0}}, (vec3s){{0, -42, 0}});
    g_string_append(text, "JOINT Spine\n{\nOFFSET 0 30 0\nCHANNELS 3 Xrotation Yrotation Zrotation\n");
    add_chain(text, "Left", arm, (vec3s){{18, 18, 0}}, (vec3s){{27, 0, 0}});
    add_chain(text, "Right", arm, (vec3s){{-18, 18, 0}}, (vec3s){{-27, 0, 0}});
    add_chain(text, "", (const char *const[]){"Neck", "Neck1", "Head"}, (vec3s){{0, 22, 0}},
              (vec3s){{0, 8, 0}});
    g_string_append(text, "}\n}\nMOTION\nFrames: 4\nFrame Time: 0.0333333\n");
    for (int frame = 0; frame < 4; frame++) {
        g_string_append_printf(text, "0 93 %d", 5 * frame);
        for (int joint = 0; joint < 17; joint++)
            g_string_append_printf(text, " 0 %d 0", joint % 4 == 1 ? 7 * frame : 0);
        g_string_append_c(text, '\n');
    }
    return g_string_free_to_bytes(text);
}

RgsDocument *fuzz_figure(void)
{
    g_autoptr(GBytes) text = fuzz_figure_text();
    fuzz_keep("Walk.bvh", text);
    g_autoptr(GError) error = NULL;
    RgsDocument *document = rgs_bvh_read("Walk.bvh", (RgsBvhOptions){0}, NULL, NULL, &error);
    g_assert_no_error(error);
    return document;
}

RgsDocument *fuzz_demo(void)
{
    RgsDemoDefinition definition = rgs_demo_default();
    definition.detail = RGS_DEMO_COARSE;
    RgsDocument *document = rgs_document_new();
    rgs_document_begin(document);
    rgs_demo_build(document, &definition);
    rgs_document_commit(document, "Demo", NULL);
    return document;
}

GBytes *fuzz_png(void)
{
    uint8_t rgba[] = {200, 30, 30, 255, 9, 9, 9, 255, 30, 200, 30, 0, 250, 250, 250, 128};
    return rgs_image_encode_png(&(RgsPixels){2, 2, rgba}, NULL);
}

static const char sampler_json[] =
    "{'asset':{'version':'2.0'},'scene':0,'scenes':[{'nodes':[0,1,4]}],"
    "'extensionsUsed':['EXT_meshopt_compression','EXT_mesh_gpu_instancing','KHR_texture_transform',"
    "'KHR_animation_pointer','KHR_node_visibility','KHR_materials_variants','KHR_lights_punctual',"
    "'KHR_mesh_quantization','KHR_materials_emissive_strength'],"
    "'extensions':{'KHR_materials_variants':{'variants':[{'name':'Red'}]},"
    "'KHR_lights_punctual':{'lights':[{'type':'point'}]}},"
    "'cameras':[{'type':'perspective','perspective':{'yfov':1,'znear':0.1}}],"
    "'nodes':[{'name':'skin','mesh':0,'skin':0,'weights':[0.5]},{'name':'hips','children':[2,3]},"
    "{'name':'leg_L','translation':[1,0,0],'rotation':[0,0,0,1],'scale':[1,1,1],'camera':0},"
    "{'name':'leg_R','matrix':[1,0,0,0,0,1,0,0,0,0,1,0,-1,0,0,1],"
    "'extensions':{'KHR_node_visibility':{'visible':true},'KHR_lights_punctual':{'light':0}}},"
    "{'mesh':1,'extensions':{'EXT_mesh_gpu_instancing':{'attributes':{'TRANSLATION':0,'ROTATION':3}}}}],"
    "'skins':[{'joints':[1,2,3],'skeleton':1,'inverseBindMatrices':9}],"
    "'meshes':[{'primitives':[{'attributes':{'POSITION':0,'NORMAL':0,'TANGENT':3,'TEXCOORD_0':1,'COLOR_0':3,"
    "'JOINTS_0':2,'WEIGHTS_0':3},'indices':4,'material':0,'targets':[{'POSITION':5}]}],"
    "'weights':[0],'extras':{'targetNames':['smile']}},"
    "{'primitives':[{'attributes':{'POSITION':8},'mode':5,'extensions':{'KHR_materials_variants':"
    "{'mappings':[{'material':0,'variants':[0]}]}}}]}],"
    "'materials':[{'name':'Paint','alphaMode':'MASK','alphaCutoff':0.4,'doubleSided':true,'emissiveFactor':[1,0,0],"
    "'normalTexture':{'index':0,'scale':1},'occlusionTexture':{'index':0,'texCoord':0},"
    "'extensions':{'KHR_materials_emissive_strength':{'emissiveStrength':2}},"
    "'pbrMetallicRoughness':{'baseColorFactor':[1,1,1,1],'metallicFactor':0.5,'metallicRoughnessTexture':{'index':0},"
    "'baseColorTexture':{'index':0,'extensions':{'KHR_texture_transform':{'offset':[0,1],'rotation':1,'scale':[2,2]}}}}}],"
    "'textures':[{'source':0,'sampler':0}],'samplers':[{'wrapS':33648,'wrapT':33071,'magFilter':9728}],"
    "'images':[{'uri':'%s'}],"
    "'animations':[{'name':'Walk','samplers':[{'input':6,'output':0},{'input':6,'output':3},"
    "{'input':6,'output':6,'interpolation':'STEP'},{'input':6,'output':7,'interpolation':'CUBICSPLINE'}],"
    "'channels':[{'sampler':0,'target':{'node':1,'path':'translation'}},"
    "{'sampler':1,'target':{'node':2,'path':'rotation'}},{'sampler':2,'target':{'node':0,'path':'weights'}},"
    "{'sampler':3,'target':{'node':3,'path':'scale'}},{'sampler':2,'target':{'path':'pointer',"
    "'extensions':{'KHR_animation_pointer':{'pointer':'/nodes/3/extensions/KHR_node_visibility/visible'}}}}]}],"
    "'accessors':[{'bufferView':0,'componentType':5126,'count':3,'type':'VEC3','min':[0,0,0],'max':[1,1,0]},"
    "{'bufferView':2,'componentType':5121,'normalized':true,'count':3,'type':'VEC2'},"
    "{'bufferView':2,'componentType':5121,'count':3,'type':'VEC4'},"
    "{'bufferView':1,'componentType':5126,'count':3,'type':'VEC4'},"
    "{'bufferView':3,'componentType':5121,'count':3,'type':'SCALAR'},"
    "{'componentType':5126,'count':3,'type':'VEC3','sparse':{'count':2,"
    "'indices':{'bufferView':3,'componentType':5121},'values':{'bufferView':0,'byteOffset':12}}},"
    "{'bufferView':0,'byteOffset':36,'componentType':5126,'count':3,'type':'SCALAR','min':[0],'max':[0.1]},"
    "{'bufferView':1,'componentType':5126,'count':9,'type':'VEC3'},"
    "{'bufferView':4,'componentType':5126,'count':3,'type':'VEC3'},"
    "{'bufferView':1,'componentType':5126,'count':3,'type':'MAT4'}],"
    "'bufferViews':[{'buffer':0,'byteLength':48},{'buffer':0,'byteOffset':48,'byteLength':192},"
    "{'buffer':0,'byteOffset':240,'byteLength':12,'byteStride':4},{'buffer':0,'byteOffset':252,'byteLength':3},"
    "{'buffer':1,'byteLength':36,'byteStride':12,'extensions':{'EXT_meshopt_compression':"
    "{'buffer':0,'byteOffset':256,'byteLength':%zu,'byteStride':12,'count':3,'mode':'ATTRIBUTES','filter':'NONE'}}}],"
    "'buffers':[{'byteLength':%zu},{'byteLength':36,'extensions':{'EXT_meshopt_compression':{'fallback':true}}}]}";

GBytes *fuzz_sampler_glb(void)
{
    struct {
        float positions[9], times[3];
        mat4s matrices[3];
        uint8_t joints[12], indices[4], packed[256];
    } data = {{0, 0, 0, 1, 0, 0, 0, 1, 0},
              {0, 0.05F, 0.1F},
              {glms_mat4_identity(), glms_mat4_identity(), glms_mat4_identity()},
              {0, 0, 0, 0, 2, 1, 0, 0, 0, 1, 2, 0},
              {0, 1, 2},
              {0}};
    const size_t packed = meshopt_encodeVertexBuffer(data.packed, sizeof data.packed, data.positions, 3, 12);
    g_autoptr(GBytes) png = fuzz_png();
    g_autofree char *uri = rgs_uri_encode_data(png);
    g_autofree char *text = g_strdup_printf(sampler_json, uri, packed, sizeof data);
    g_autoptr(GBytes) json = fuzz_json(text);
    g_autoptr(GBytes) binary = g_bytes_new(&data, sizeof data);
    return rgs_glb_join(&(RgsGlb){json, binary, NULL}, NULL);
}
