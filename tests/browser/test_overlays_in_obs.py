"""OBS 30 has Chromium 103. The build lowers syntax for it, but not built-ins or some of CSS."""

import re

from playwright.sync_api import expect

from support.overlays import Stream

# What Chromium has gained since 103.
NEWER_BUILT_INS = {
    "Array.prototype": "toReversed toSorted toSpliced with",
    "Array": "fromAsync",
    "Object": "groupBy",
    "Map": "groupBy",
    "Map.prototype": "getOrInsert getOrInsertComputed",
    "Set.prototype": "union intersection difference symmetricDifference isSubsetOf isSupersetOf",
    "Iterator.prototype": "map filter take drop flatMap reduce toArray forEach some every find",
    "String.prototype": "isWellFormed toWellFormed",
    "Promise": "withResolvers try",
    "RegExp": "escape",
    "URLSearchParams.prototype": "size",
    "AbortSignal": "any",
    "Response": "json",
    "Element.prototype": "checkVisibility moveBefore",
    "Document.prototype": "startViewTransition",
    "window": "Iterator Temporal",
}
NEWER_CSS = re.compile(
    r"color-mix\(|light-dark\(|\b(ok)?l(ab|ch)\(|\(from |:has\(|&|subgrid|text-wrap: "
    r"|@(container|scope|starting-style)|\d([dsl]v[hw]|cq[whib]|lh)\b"
    r"|[{;] (translate|rotate|scale|container(-type)?):|\((width|height) [<>]"
)
# Each rule of the built style sheet that applies to something here, after the at-rules around it.
RULES_IN_USE = r"""() => {
    const all = [...document.querySelectorAll("*")];
    const animations = all.flatMap((each) => getComputedStyle(each).animationName.split(", "));
    const inUse = (rule, around) => {
        if (rule instanceof CSSKeyframesRule)
            return animations.includes(rule.name) ? [rule.cssText] : [];
        const within = around + (rule.cssText ?? "").split("{")[0];
        if (!rule.selectorText)
            return [...(rule.cssRules ?? [])].flatMap((each) => inUse(each, within));
        const selector = rule.selectorText.replace(/::?(before|after)/g, ":is(*)");
        return document.querySelector(selector) ? [around + rule.cssText] : [];
    };
    return [...document.styleSheets].flatMap((sheet) => inUse(sheet, ""));
}"""


def test_the_built_overlay_needs_nothing_newer_than_chromium_103(table):
    stream = Stream(table)
    gm, tharek, raider = stream.gm, stream.tharek, stream.raider
    removals = (
        f"delete {owner}.{name};"
        for owner, names in NEWER_BUILT_INS.items()
        for name in names.split()
    )
    page = stream.open("?show=all&size=50&stay=2", before="".join(removals))
    page.emulate_media(reduced_motion="no-preference")
    assert page.evaluate("[].toSorted") is None
    rules = set()

    def shows(selector):
        expect(page.locator(selector).first).to_be_attached()
        rules.update(page.evaluate(RULES_IN_USE))

    gm.does("modifier.push", characters=[tharek], label="Fog", value=-2, lasts="until_removed")
    shows(".chip")
    gm.does("message.send", text="Night falls.", aloud=True)
    gm.does("dice.roll", formula="2d6")
    shows(".arithmetic")
    page.clock.run_for(2100)
    stream.play_back(page, faces=[10, 1])
    shows(".moment")
    blow = stream.strike(raider, "Axe", tharek)
    gm.does("damage.apply", seq=blow.seq, target=tharek, amount=10)
    shows(".fall")
    page.clock.run_for(2100)
    gm.does("damage.heal", character=tharek, amount=1)
    shows(".wound")

    # These two cannot be taken away, since Playwright's stand-in for a socket calls them.
    scripts = page.locator("script, [rel=modulepreload]").evaluate_all(
        "all => all.map((each) => each.src || each.href)"
    )
    for script in scripts:
        assert not re.search(r"URL\.(parse|canParse)", page.request.get(script).text())
    assert len(rules) > 60
    assert [rule for rule in rules if NEWER_CSS.search(rule)] == []
    page.evaluate("document.querySelector('.toast').classList.add('callout')")
    assert any(map(NEWER_CSS.search, page.evaluate(RULES_IN_USE))), "the search can find one"
