#include "api/captcha_image.h"

#include <apr_strings.h>
#include <gd.h>
#include <math.h>
#include <sodium.h>

#define WIDTH 200
#define HEIGHT 70
#define SIGN_PITCH 36
#define GRID_STEP 4.4 /* pixels between two lines of a sign's grid */
#define SIGN_NIB 4
#define CLUTTER_NIB 1
#define CLUTTER_LINES 4
#define SPECKS 60
#define DICE 512
#define COMPRESSION 0 /* it would save 1 KB, and double the CPU that a picture takes */

/* A stroke is a run of points "xy" on a grid of 0 to 6 by 0 to 8. A space lifts the pen. */
static const char *const strokes_of[128] = {
    ['0'] = "20405163655748281705031120",
    ['1'] = "123038 1858",
    ['2'] = "021120405162540868",
    ['3'] = "01204051524424 44556657482807",
    ['4'] = "48400666",
    ['5'] = "6010133354656657482807",
    ['6'] = "50301204061728485766655444241506",
    ['7'] = "006028",
    ['8'] = "241311204051534424150617284857665544",
    ['9'] = "18385664625140201102031424445362",
    ['+'] = "0464 3137",
    ['-'] = "0464",
    ['='] = "0363 0666",
};

typedef struct {
    double x, y;
} point_t;

typedef struct {
    gdImagePtr image;
    int ink;
    double wave_phase;
    unsigned char dice[DICE]; /* thrown at once, as each throw would be a system call */
    unsigned throws;
} canvas_t;

typedef struct {
    point_t centre;
    double tilt;
    double scale;
} pose_t;

static double between(canvas_t *canvas, double low, double high)
{
    return low + (high - low) * canvas->dice[canvas->throws++ % DICE] / UINT8_MAX;
}

static point_t anywhere(canvas_t *canvas, double left, double right)
{
    double x = between(canvas, left, right);
    return (point_t){ x, between(canvas, 0, HEIGHT) };
}

static void dab(canvas_t *canvas, point_t point, int nib)
{
    int x = (int)point.x, y = (int)(point.y + 3 * sin(point.x / 14 + canvas->wave_phase));
    if (nib == 1)
        gdImageSetPixel(canvas->image, x, y, canvas->ink);
    else
        gdImageFilledEllipse(canvas->image, x, y, nib, nib, canvas->ink);
}

static void draw_line(canvas_t *canvas, point_t from, point_t to, int nib)
{
    int steps = 1 + (int)hypot(to.x - from.x, to.y - from.y);
    for (int i = 0; i <= steps; i++) {
        double share = (double)i / steps;
        dab(canvas, (point_t){ from.x + share * (to.x - from.x), from.y + share * (to.y - from.y) },
            nib);
    }
}

static point_t place(const char *grid_point, const pose_t *pose)
{
    double x = (grid_point[0] - '3') * pose->scale * 0.85, y = (grid_point[1] - '4') * pose->scale;
    return (point_t){ pose->centre.x + x * cos(pose->tilt) - y * sin(pose->tilt),
                      pose->centre.y + x * sin(pose->tilt) + y * cos(pose->tilt) };
}

static void draw_sign(canvas_t *canvas, char sign, double x)
{
    pose_t pose;
    pose.centre.x = x + between(canvas, -3, 3);
    pose.centre.y = HEIGHT / 2.0 + between(canvas, -6, 6);
    pose.tilt = between(canvas, -0.2, 0.2); /* any more, and a plus could pass for a times */
    pose.scale = GRID_STEP * between(canvas, 0.9, 1.1);
    for (const char *point = strokes_of[(int)sign]; point[2];)
        if (point[2] == ' ') {
            point += 3;
        } else {
            draw_line(canvas, place(point, &pose), place(point + 2, &pose), SIGN_NIB);
            point += 2;
        }
}

/* In the signs' own ink, so that no filter by colour removes it. */
static void draw_clutter(canvas_t *canvas)
{
    for (int i = 0; i < CLUTTER_LINES; i++) {
        point_t from = anywhere(canvas, 0, WIDTH / 4.0);
        draw_line(canvas, from, anywhere(canvas, WIDTH * 0.75, WIDTH), CLUTTER_NIB);
    }
    for (int i = 0; i < SPECKS; i++)
        dab(canvas, anywhere(canvas, 0, WIDTH), 2);
}

static void draw(gdImagePtr image, const char *text)
{
    canvas_t canvas = { .image = image };
    randombytes_buf(canvas.dice, sizeof canvas.dice);
    gdImageColorAllocate(image, 250, 248, 240); /* the first colour is the background */
    canvas.ink = gdImageColorAllocate(image, 30, 45, 90);
    canvas.wave_phase = between(&canvas, 0, 2 * M_PI);
    double first_x = (WIDTH - SIGN_PITCH * ((double)strlen(text) - 1)) / 2;
    for (int i = 0; text[i]; i++)
        draw_sign(&canvas, text[i], first_x + i * SIGN_PITCH);
    draw_clutter(&canvas);
}

sk_outcome_t sk_captcha_draw(apr_pool_t *pool, const sk_captcha_t *captcha, sk_png_t *png)
{
    gdImagePtr image = gdImageCreate(WIDTH, HEIGHT);
    if (!image)
        return sk_fail(SK_UNAVAILABLE, "libgd cannot make an image.");
    draw(image, captcha->question);
    int size = 0;
    void *bytes = gdImagePngPtrEx(image, &size, COMPRESSION);
    gdImageDestroy(image);
    if (!bytes)
        return sk_fail(SK_UNAVAILABLE, "libgd cannot write a PNG.");
    *png = (sk_png_t){ apr_pmemdup(pool, bytes, (size_t)size), (size_t)size };
    gdFree(bytes);
    return SK_OK;
}
