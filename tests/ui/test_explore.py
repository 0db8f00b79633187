from tests.driving import running


async def test_iris_steps_to_convergence_and_back():
    async with running("iris", classes="setosa,versicolor", columns="1,3") as user:
        start = user.screen
        await user.press("n")
        assert "z = w·x + b = 0×5.1 + 0×1.4 + 0 = 0" in user.screen
        assert "w = (0, 0) - 1×(5.1, 1.4) = (-5.1, -1.4)   b = 0 - 1 = -1" in user.screen
        await user.press("n " * 10)
        assert "Converged after 10 updates: epoch 6 needed none." in user.screen
        assert "0 of 100 wrong" in user.screen
        await user.press("N " * 11)
        assert user.screen == start


async def test_settings_are_changed_in_a_dialog_and_bad_ones_are_refused():
    async with running("and") as user:
        await user.press("s")
        await user.type("fast")
        await user.press("enter")
        assert "rate must be a number" in user.screen
        await user.press("ctrl+u")
        await user.type("0.1")
        await user.press("enter G")
        assert "w = (0.2, 0.1)   b = -0.3" in user.screen
