// Prose: paragraphs, links, maths, tables and pictures.

#import "style.typ": *

#let prose(body) = {
  set text(10.5pt, font: serif, lang: "en", region: "gb", costs: (hyphenation: 150%))
  set par(justify: true, leading: 6.5pt, spacing: gap + 2pt)
  set par(justification-limits: (tracking: (min: -0.01em, max: 0.015em)))
  set block(spacing: gap + 2pt)
  set list(indent: 4pt, body-indent: 8pt, spacing: gap, marker: text(fill: blue)[•])
  set enum(indent: 2pt, body-indent: 6pt, spacing: gap)
  set footnote.entry(separator: line(length: 25%, stroke: hairline), indent: 0pt)
  show footnote.entry: set par(justify: false)
  show footnote.entry: it => {
    show super: mark => mark + h(2pt)
    it
  }
  // Words and digits in a formula are those of the text around it.
  show math.equation: set text(font: (
    (name: "Libertinus Serif", covers: regex("[A-Za-z0-9%]")),
    "New Computer Modern Math",
  ))
  show raw: set text(font: mono)
  set raw(theme: "code.tmTheme")
  body
}

#let with-next(body) = block(sticky: true, width: 100%, spacing: auto, body)

// It is ragged, so it has no need of `may-break`.
#let signature(body) = with-next({
  set par(justify: false)
  show box.where(body: none): none
  body
})

// Goes on to the next page unless this one has room for a good start.
#let need-room() = {
  block(height: 120pt, breakable: false, spacing: 0pt)
  v(-120pt)
}

// A line may break here. Unlike a zero-width space, it is not copied with the text.
#let may-break = box()
#let anywhere(words) = (
  if type(words) == str { words } else { words.text }.clusters().join(may-break)
)

#let code(words) = {
  show raw: set text(1.02em)
  if words.len() > 20 {
    show regex("[^ _.(,]{40,}"): anywhere
    // Not inside a number, nor between the brackets of an empty call.
    show regex("[A-Za-z0-9)\\]][_.(,][A-Za-z\"'\\[{]"): it => (
      it.text.slice(0, 2) + may-break + it.text.slice(2)
    )
    raw(words)
  } else if words.contains(regex("\\W")) { box(raw(words)) } else { raw(words) }
}

#let note(body) = footnote({
  show parbreak: [ ]
  body
})

#let quotation(body) = {
  show quote: set block(spacing: 13pt)
  show quote: set pad(x: 18pt)
  quote(block: true, text(style: "italic", body))
}

#let rule() = pdf.artifact(block(width: 100%, spacing: 18pt, align(center, line(
  length: 20%,
  stroke: hairline,
))))

// Choices that bring their own letters.
#let options(..items) = {
  set par(hanging-indent: 16pt, justify: false)
  block(
    above: gap,
    items.pos().map(block.with(spacing: 7pt, inset: (left: 4pt))).join(),
  )
}

#let mark(entry, is-code, is-definition) = [#metadata((
  entry,
  is-code,
  is-definition,
))<mark>]

#let term-link(to, words) = link(label(to), underline(
  stroke: (paint: quiet, thickness: 0.5pt, dash: (0pt, 1.6pt), cap: "round"),
  offset: 2pt,
  words,
))

#let cross-link(to, words, paged: true, chapter: none) = link(label(to), {
  text(fill: blue, words)
  if chapter != none [ (chapter~#chapter)] else if paged [ (page~#page-of(label(to)))]
})

#let web-link(to, words, address: none) = {
  link(to, text(fill: blue, words))
  let written = link(to, text(hyphenate: false, {
    show regex("[^/.-]{30,}"): anywhere
    to
  }))
  if address == "below" { footnote(written) } else if address == "beside" [ (#written)]
}

// A short formula is never broken over two lines.
#let maths(body, alt, at) = {
  let formula = math.equation(body, alt: alt)
  if alt.len() <= 24 or (alt.len() <= 48 and not alt.contains(regex("=|is about"))) {
    return box(formula)
  }
  formula
  context if measure(formula).width > measure-width {
    refuse(at, "this formula is longer than a line of the page. Display it, in lines")
  }
}

// A formula is `joined` if there is room. One that is a little too wide is set smaller.
#let equation(joined, body, alt, number, at) = block(spacing: 13pt, layout(room => {
  let display = math.equation.with(block: true, alt: alt)
  let spare = (
    room.width - if number == "" { 0pt } else { 2 * measure(number).width + 12pt }
  )
  let formula = display(if measure(display(joined)).width <= spare { joined } else { body })
  let fit = calc.min(1, spare / calc.max(1pt, measure(formula).width))
  if fit < 0.75 {
    refuse(at, "this formula is too wide for the page. Break it into lines")
  }
  block(width: 100%, breakable: false, {
    text(fit * 1em, formula)
    if number != "" { place(right + horizon, number) }
  })
}))

#let text-table(rows, sides, at) = block(spacing: 14pt, text(9.5pt, layout(room => {
  set par(justify: false, leading: 5pt)
  let pad = 6pt
  let columns = range(sides.len()).map(x => rows.map(row => row.at(x)))
  let widths = columns.map(cells => (
    calc.max(..cells.map(cell => measure(cell).width)) + 2 * pad
  ))
  let wraps = widths.sum() > room.width
  if widths.map(width => calc.min(width, 42pt)).sum() > room.width {
    refuse(at, "this table has too many columns for the page. Split it")
  }
  block(width: 100%, breakable: wraps or rows.len() > 12, align(center, table(
    columns: sides.len(),
    align: sides,
    inset: (x: pad, y: 4.2pt),
    stroke: (_, y) => (
      top: if y == 0 { 0.8pt } else if y == 1 { 0.5pt } else if wraps { hairline },
    ),
    table.header(..rows.first().map(cell => text(weight: "semibold", cell))),
    ..rows
      .slice(1)
      .flatten()
      .map(cell => table.cell(breakable: measure(cell).width > 5 * room.width, cell)),
    table.hline(stroke: 0.8pt),
  )))
})))

// At its own size times `scale`, unless the page is too small for that.
#let fitted(picture, scale: 1, width: auto) = layout(room => {
  let natural = measure(picture)
  let wanted = if width == auto { natural.width * scale } else if type(width) == ratio {
    width * room.width
  } else { width }
  let tallest = 460pt * (natural.width / natural.height)
  set image(width: calc.min(wanted, room.width, tallest))
  picture
})

#let picture(body, width: auto) = box(fitted(body, width: width))

#let captioned(number, caption, body) = {
  let is-table = number.starts-with("Table")
  let words = block(width: 100%, sticky: is-table, spacing: gap, {
    set text(9.5pt)
    set par(justify: false)
    align(center)[#text(fill: blue, weight: "semibold", number)#h(0.7em)#caption]
  })
  if is-table { words + body } else {
    block(width: 100%, breakable: false, spacing: 14pt, align(center, body) + words)
  }
}

#let works(body) = {
  set text(10pt)
  set par(hanging-indent: 14pt, justify: false, spacing: gap)
  body
}
