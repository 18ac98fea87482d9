#include "support/support.h"
#include "tools/expression.h"

static double applied_to_ten(const char *text)
{
    RgsExpression expression;
    g_autoptr(GError) error = NULL;
    rgs_expression_parse(text, &expression, &error);
    g_assert_no_error(error);
    return rgs_expression_apply(expression, 10);
}

static void test_values(void)
{
    static const struct {
        const char *text;
        double value;
    } cases[] = {
        {"5", 5},
        {" -5 ", -5},
        {"+5", 5},
        {"=5", 5},
        {"= -2,5", -2.5},
        {",5", 0.5},
        {"5.", 5},
        {"1e-3", 1e-3},
        {"+=2", 12},
        {"-=2", 8},
        {"*=-1", -10},
        {"/=4", 2.5},
        {"1+2*3", 7},
        {"(1+2)*3", 9},
        {"8/4/2", 1},
        {"1-2-3", -4},
        {"2*-3", -6},
        {"6/-(1+2)", -2},
        {"1 - -1", 2},
        {"*=1+1", 20},
        {"-=1-3", 12},
        {"−90", -90},
        {"\u00A01,5\u202F", 1.5},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++)
        g_assert_cmpfloat(applied_to_ten(cases[i].text), ==, cases[i].value);
}

static void test_mistakes(void)
{
    g_autofree char *deep = g_strnfill(100000, '(');
    const char *const cases[][2] = {
        {"", "a number at the end"},
        {"+=", "a number at the end"},
        {"1/0", "by zero"},
        {"/=2-2", "by zero"},
        {"(1", "')'"},
        {"1)", "at ')'"},
        {"1 2", "at '2'"},
        {"1,000.5", "at '.5'"},
        {"5cm", "at 'cm'"},
        {"nan", "at 'nan'"},
        {"1e39", "too large"},
        {"2²", "at '²'"},
        {deep, "32 deep"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        RgsExpression expression;
        g_autoptr(GError) error = NULL;
        g_assert_false(rgs_expression_parse(cases[i][0], &expression, &error));
        assert_error_holds(error, cases[i][1]);
    }
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/expression/values", test_values);
    g_test_add_func("/expression/mistakes", test_mistakes);
    return g_test_run();
}
