// The parts of a text FBX file, with ' for ".
#pragma once

// NOLINTBEGIN(bugprone-macro-parentheses): texts that are joined cannot stand in parentheses.
#define SECOND "46186158000"
#define NUMBER(name, value) "P: '" name "', 'double', 'Number', ''," value "\n"
#define WHOLE(name, value) "P: '" name "', 'int', 'Integer', ''," value "\n"
#define VECTOR(name, values) "P: '" name "', 'Vector3D', 'Vector', ''," values "\n"
#define PROPERTIES(list) "Properties70: {\n" list "}\n"
#define ARRAY(name, count, values) name ": *" #count " {\na: " values "\n}\n"
#define OBJECT(kind, id, name, class, body) kind ": " #id ", '" kind "::" name "', '" class "' {\n" body "}\n"
#define MODEL(id, name, class, properties)                                                                   \
    OBJECT("Model", id, name, class, "Version: 232\n" PROPERTIES(properties))
#define LINK(from, to) "C: 'OO'," #from "," #to "\n"
#define FEED(from, to, property) "C: 'OP'," #from "," #to ",'" property "'\n"
#define TRIANGLE(id, corners)                                                                                                                                           \
    OBJECT(                                                                                                                                                             \
        "Geometry", id, "", "Mesh",                                                                                                                                     \
        ARRAY("Vertices", 9, corners)                                                                                                                                   \
            ARRAY("PolygonVertexIndex", 3, "0,1,-3") "LayerElementMaterial: 0 {\nMappingInformationType: 'AllSame'\nReferenceInformationType: 'IndexToDirect'\n" ARRAY( \
                "Materials", 1,                                                                                                                                         \
                "0") "}\n"                                                                                                                                              \
                     "Layer: 0 {\nLayerElement: {\nType: 'LayerElementMaterial'\nTypedIndex: 0\n}\n}\n")
#define CLUSTER(id, count, vertices, weights, transform, link)                                               \
    OBJECT("Deformer", id, "", "Cluster",                                                                    \
           ARRAY("Indexes", count, vertices) ARRAY("Weights", count, weights)                                \
               ARRAY("Transform", 16, transform) ARRAY("TransformLink", 16, link))
#define MOVED(place) "1,0,0,0,0,1,0,0,0,0,1,0," place ",1"

// A take whose one curve runs for a second, and is fed to the X of something.
#define TAKE_WITH(name, values, flags, data, more)                                                           \
    OBJECT("AnimationStack", 90, name, "", "")                                                               \
    OBJECT("AnimationLayer", 91, "", "", "")                                                                 \
    OBJECT("AnimationCurveNode", 92, "", "", "")                                                             \
    OBJECT("AnimationCurve", 93, "", "",                                                                     \
           ARRAY("KeyTime", 2, "0," SECOND) ARRAY("KeyValueFloat", 2, values)                                \
               ARRAY("KeyAttrFlags", 1, flags) ARRAY("KeyAttrDataFloat", 4, data)                            \
                   ARRAY("KeyAttrRefCount", 1, "2") more)
#define TAKE(name, values) TAKE_WITH(name, values, "4", "0,0,0,0", "")
#define KEYS(id, property) LINK(91, 90) LINK(92, 91) FEED(93, 92, "d|X") FEED(92, id, property)
// NOLINTEND(bugprone-macro-parentheses)
