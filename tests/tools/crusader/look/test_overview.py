import io

from PIL import Image

from tests.support.castle import castle


async def test_the_overview_lists_each_deposit_and_draws_the_map():
    async with castle() as town:
        text, chart, _ = (await town.turn(("map_overview", {}))).results[0].content
        assert "Iron:\n- (63, 23), 28 away, 64 tiles, x 60-67, y 20-27\n" in text.text
        assert "5 trees" in text.text
        assert Image.open(io.BytesIO(chart.data)).convert("RGB").getpixel((450, 170)) == (
            176,
            64,
            40,
        )
