// Changes to a tree of JSON.
#include "fuzz.h"

void fuzz_list_containers(json_t *value, GPtrArray *containers)
{
    if (json_is_object(value) || json_is_array(value))
        g_ptr_array_add(containers, value);
    for (size_t i = 0; i < json_array_size(value); i++)
        fuzz_list_containers(json_array_get(value, i), containers);
    for (void *at = json_object_iter(value); at; at = json_object_iter_next(value, at))
        fuzz_list_containers(json_object_iter_value(at), containers);
}

// NULL for an empty object.
static const char *any_key(json_t *object, GRand *random)
{
    void *at = json_object_iter(object);
    for (uint32_t skipped = fuzz_below(random, json_object_size(object)); skipped > 0; skipped--)
        at = json_object_iter_next(object, at);
    return json_object_iter_key(at);
}

// One of the seeds' objects; if it is soon found, one with that member.
static json_t *any_object(const FuzzStock *stock, const char *key, GRand *random)
{
    json_t *object = fuzz_any(random, stock->objects);
    for (int tries = 0; key && tries < 200 && !json_object_get(object, key); tries++)
        object = fuzz_any(random, stock->objects);
    return object;
}

static json_t *number_of(double number)
{
    return number == floor(number) && fabs(number) < 1e18 ? json_integer((json_int_t)number)
                                                          : json_real(number);
}

static json_t *changed(const FuzzStock *stock, const char *key, const json_t *value, GRand *random)
{
    static const char *const texts[] = {"",    " ",    "a:b",   ":",   "@1", "../a",
                                        "a/b", "%s%n", "<&\"'", "ß\n", "#12"};
    const uint32_t choice = fuzz_below(random, 8);
    if (json_is_number(value) && choice < 6)
        return number_of(choice < 3   ? fuzz_odd_number(random)
                         : choice < 5 ? json_number_value(value) + (choice == 3 ? 1 : -1)
                                      : fuzz_below(random, 30));
    if (json_is_string(value) && choice < 4)
        return json_string(choice < 2 ? texts[fuzz_below(random, G_N_ELEMENTS(texts))]
                                      : fuzz_any(random, stock->words));
    if (json_is_boolean(value) && choice < 6)
        return json_boolean(json_is_false(value));
    if (choice == 7) {
        const char *empty =
            (const char *const[]){"n", "[]", "{}", "[n]", "[{}]", "[[]]"}[fuzz_below(random, 6)];
        return fuzz_below(random, 4) ? json_pack(empty) : number_of(fuzz_odd_number(random));
    }
    json_t *donor = any_object(stock, key, random);
    return json_deep_copy(
        json_object_get(donor, key && json_object_get(donor, key) ? key : any_key(donor, random)));
}

static void mutate_object(const FuzzStock *stock, json_t *object, GRand *random)
{
    const char *key = any_key(object, random);
    const uint32_t choice = fuzz_below(random, 6);
    if (!key || choice == 0) {
        json_t *donor = any_object(stock, key, random);
        const char *added = any_key(donor, random);
        json_object_set_new(object, added, json_deep_copy(json_object_get(donor, added)));
    } else if (choice == 1) {
        json_object_del(object, key);
    } else {
        json_object_set_new(object, key, changed(stock, key, json_object_get(object, key), random));
    }
}

static void mutate_array(const FuzzStock *stock, json_t *array, GRand *random)
{
    const size_t index = fuzz_below(random, json_array_size(array));
    const json_t *other = json_array_get(array, fuzz_below(random, json_array_size(array)));
    const uint32_t choice = fuzz_below(random, 6);
    if (choice == 0)
        json_array_remove(array, index);
    else if (choice == 1)
        json_array_append_new(array, json_deep_copy(other));
    else if (choice == 2)
        json_array_set_new(array, index, json_deep_copy(other));
    else
        json_array_set_new(array, index, changed(stock, NULL, json_array_get(array, index), random));
}

// Half of the time it walks down from the top, or the few objects there would drown among the many below.
static json_t *any_container(json_t *root, GRand *random)
{
    if (g_rand_boolean(random)) {
        g_autoptr(GPtrArray) containers = g_ptr_array_new();
        fuzz_list_containers(root, containers);
        return containers->len > 0 ? fuzz_any(random, containers) : NULL;
    }
    for (json_t *value = root;;) {
        json_t *inner = json_is_array(value)
                            ? json_array_get(value, fuzz_below(random, json_array_size(value)))
                            : json_object_get(value, any_key(value, random));
        if (!(json_is_object(inner) || json_is_array(inner)) || fuzz_below(random, 8) == 0)
            return value;
        value = inner;
    }
}

void fuzz_mutate_json(const FuzzStock *stock, json_t *root, GRand *random)
{
    json_t *container = any_container(root, random);
    if (json_is_object(container))
        mutate_object(stock, container, random);
    else if (json_is_array(container))
        mutate_array(stock, container, random);
}
