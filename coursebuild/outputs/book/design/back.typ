// Hints, solutions, the glossary and the index.

#import "style.typ": *
#import "text.typ": code
#import "headings.typ": chapter, section

#let answers(kind, body) = chapter(
  none,
  (hint: [Hints], solution: [Solutions]).at(kind),
  none,
  {
    set text(10pt)
    set par(leading: 5.8pt, spacing: gap)
    [#metadata(none)<answers>]
    body
  },
)

#let answers-to(number, title, body, withheld: false) = {
  section(
    2,
    if number == none { title } else [#number. #title],
    none,
    outlined: false,
    bookmarked: true,
  )
  if withheld {
    par(emph[The solutions to this chapter’s exercises are not in this copy.])
  }
  body
}

#let answer(title, body, at: (), task: none) = {
  block(above: 14pt, below: 7pt, sticky: true, breakable: false, {
    at.map(anchor).join()
    text(fill: rust, weight: "semibold", title)
    h(1fr)
    link(label(task), text(9.5pt, fill: quiet, emph[page~#page-of(label(task))]))
  })
  body
}

#let glossary(entries) = columns(2, gutter: 16pt, {
  set text(9.5pt)
  set par(justify: false, leading: 4.9pt, spacing: 9.5pt)
  set text(hyphenate: true, costs: (hyphenation: 600%))
  for (term, at, meaning) in entries {
    text(fill: blue, weight: "bold", term) + at + h(0.6em) + meaning
  }
})

#let index() = context {
  let entries = (:)
  for it in query(<mark>) {
    let (words, is-code, is-definition) = it.value
    let key = (
      lower(words).replace(regex("[-_.]"), " ").replace(regex("[^\\w ]"), "")
        + if is-code { "\t" + words }
    )
    let entry = entries.at(key, default: (words: words, is-code: is-code, pages: (:)))
    let number = str(counter(page).at(it.location()).first())
    if is-definition or number not in entry.pages {
      entry.pages.insert(number, (it.location(), is-definition))
    }
    entries.insert(key, entry)
  }
  if entries == (:) { return }
  chapter(none, [Index], none, {
    par(text(10pt, emph[A number in bold is the page that defines the term.]))
    set text(9pt)
    set par(justify: false, leading: 4.6pt, spacing: 4.6pt, hanging-indent: 10pt)
    columns(3, gutter: 10pt, {
      let initial = none
      for (key, entry) in entries.pairs().sorted(key: array.first) {
        if key.first(default: "") != initial {
          initial = key.first(default: "")
          block(above: 13pt, below: 6pt, sticky: true, text(11pt, fill: blue, strong(
            upper(initial),
          )))
        }
        let pages = entry
          .pages
          .pairs()
          .map(((number, (spot, is-definition))) => {
            link(spot, if is-definition { strong(number) } else { number })
          })
        let words = entry.words.replace("'", "’")
        if not words.contains(regex("^.+\\p{Lu}")) {
          words = upper(words.first()) + words.slice(words.first().len())
        }
        par((if entry.is-code { code(entry.words) } else { words }, ..pages).join[, ])
      }
    })
  })
}
