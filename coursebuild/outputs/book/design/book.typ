// The page, the front matter, parts, chapters and sections.

#import "style.typ": *
#import "text.typ": *
#import "cells.typ": *
#import "boxes.typ": *
#import "stills.typ": still
#import "back.typ": *
#import "headings.typ": *

#let top-margin = 62pt

// A running head asks only about its own chapter, or a long book would take minutes.
#let is-on-this-page(it) = it != none and it.location().page() == here().page()
#let last-opener() = query(selector(<opener>).before(here())).at(-1, default: none)

#let running-head = context {
  let number = here().page()
  let opening = last-opener()
  let next = query(selector(<opener>).after(here())).at(0, default: none)
  if opening == none or is-on-this-page(next) { return }
  let chapter = opening.value
  let so-far(name) = {
    let found = selector(name).after(opening.location())
    if next != none { found = found.before(next.location()) }
    query(found).filter(it => it.location().page() <= number)
  }
  let sections = so-far(<section>)
  // Answers are looked up by chapter, so both sides name the one that tops the page.
  let are-answers = so-far(<answers>) != ()
  if are-answers {
    sections = sections
      .filter(it => not is-on-this-page(it) or it.location().position().y < top-margin + 1pt)
      .slice(-1)
  }
  let folio = text(fill: black, counter(page).display())
  set text(9.5pt, fill: quiet)
  if calc.even(number) {
    folio + h(1.5em) + caps(1.1em, chapter)
    if are-answers { h(1em) + emph(sections.last().value) }
  } else {
    let on-page = sections.filter(it => it.location().page() == number)
    let section = on-page.at(0, default: sections.at(-1, default: (value: chapter)))
    h(1fr) + emph(section.value) + h(1.5em) + folio
  }
}

#let opening-folio = context {
  if is-on-this-page(last-opener()) {
    align(center, text(9.5pt, counter(page).display()))
  }
}

// A known, a bar and an unknown, as in the site's logo.
#let emblem(unit) = box(width: 33 * unit, height: 30 * unit, {
  place(horizon, circle(radius: 6 * unit, fill: amber))
  place(dx: 15 * unit, rect(
    width: 3 * unit,
    height: 100%,
    radius: 1.5 * unit,
    fill: white,
  ))
  place(horizon + right, dx: -1.2 * unit, circle(
    radius: 4.8 * unit,
    stroke: 2.4 * unit + white,
  ))
})

#let title-page(title, author) = page(
  fill: blue,
  margin: 64pt,
  header: none,
  footer: none,
  {
    set text(fill: white, hyphenate: false)
    set par(justify: false, leading: 0.35em)
    v(1fr)
    pdf.artifact(emblem(3.6pt))
    v(30pt)
    show std.title: set text(
      if title.len() > 30 { 32pt } else { 52pt },
      weight: "semibold",
    )
    std.title(title)
    v(2fr)
    text(16pt, author)
  },
)

#let imprint(title, author, copyright, licence, repository) = page(
  header: none,
  footer: none,
  {
    set text(8.5pt, hyphenate: false)
    set par(justify: false, spacing: 1.1em)
    v(1fr)
    par(text(11pt, emph(title)))
    par[© #copyright #author]
    if repository != "" { par[The course’s source is at #link(repository).] }
    for words in licence { par(words) }
    par[
      Every number, table and plot that follows a cell of code was made by running it.
      Set with Typst in Libertinus Serif, New Computer Modern and DejaVu.
    ]
  },
)

#let contents() = {
  opener(none, [Contents], none, outlined: false)
  show outline.entry: it => {
    let (role, spot) = (it.element.supplement, it.element.location())
    let row(indent, number, fill) = link(spot, {
      (
        box(width: indent, number)
          + it.body()
          + box(width: 1fr, inset: (x: 4pt), fill)
          + it.page()
      )
    })
    if role == [part] {
      let title = caps(11.5pt, fill: rust, weight: "semibold", it.body())
      block(above: 20pt, below: 0pt, sticky: true, link(spot, title))
    } else if role == [chapter] {
      set text(weight: "semibold")
      let above = if it.level == 1 { 18pt } else { 11pt }
      block(above: above, below: 0pt, sticky: it.prefix() != none, row(
        20pt,
        it.prefix(),
        none,
      ))
    } else if role == [section] {
      set text(9.5pt)
      block(above: 5.3pt, below: 0pt, row(20pt, none, text(fill: quiet, repeat(
        gap: 4pt,
      )[.])))
    }
  }
  outline(title: none, target: heading.where(outlined: true))
}

#let book(body, title: "", author: "", copyright: "", licence: (), repository: "") = {
  set document(title: title, author: author, date: none)
  set page(
    width: 7in,
    height: 10in,
    margin: (
      inside: 66pt,
      outside: 7in - 66pt - measure-width,
      top: top-margin,
      bottom: 52pt,
    ),
    numbering: "i",
    header: running-head,
    header-ascent: 18pt,
    footer: opening-folio,
  )
  show: prose
  show heading: it => it.body

  title-page(title, author)
  imprint(title, author, copyright, licence, repository)
  contents()
  to-recto()
  set page(numbering: "1")
  counter(page).update(1)
  body
}
