// Parts, chapters and sections. A heading's supplement says which it is.

#import "style.typ": *

// A page that this leaves blank has no running head.
#let to-recto() = {
  set page(header: none, footer: none)
  pagebreak(weak: true, to: "odd")
}

#let titled(role, title, size, ..options) = {
  set par(justify: false, leading: 0.45em)
  show heading: set text(size, weight: "semibold", hyphenate: false)
  heading(supplement: role, ..options, title)
}

#let opener(number, title, at, ..options) = {
  [#metadata(if number == none { title } else [#number#h(0.7em)#title])<opener>]
  counter(footnote).update(0)
  v(40pt)
  block(below: 30pt, width: 100%, stroke: (bottom: 1pt + blue), inset: (bottom: 14pt), {
    if number != none { block(below: 13pt, caps(13pt, fill: rust)[Chapter #number]) }
    set text(26pt, fill: blue)
    let numbering = if number != none { (..) => str(number) }
    titled([chapter], title, 26pt, numbering: numbering, ..options)
    place(top + right, [#at])
  })
}

#let chapter(number, title, at, body) = {
  opener(number, title, at)
  body
  pagebreak(weak: true)
}

#let part(number, title, body, has-page: true) = {
  let full = if number == none { title } else { number + ". " + title }
  if has-page {
    to-recto()
    page(footer: none, {
      [#metadata(title)<opener>]
      v(130pt)
      if number != none { block(below: 18pt, caps(17pt, fill: rust)[Part #number]) }
      show heading: title
      block(below: 22pt, text(36pt, fill: blue, titled([part], full, 36pt)))
      line(length: 100%, stroke: 1pt + blue)
      v(14pt)
      context {
        let later = query(heading.where(outlined: true).after(here()))
        let end = later.position(it => it.level == 1)
        for it in later.slice(0, end).filter(it => it.level == 2) {
          let number = if it.numbering != none { (it.numbering)() }
          block(link(it.location(), text(13pt, {
            (
              box(width: 26pt, text(fill: rust, number))
                + it.body
                + h(1fr)
                + page-of(it.location())
            )
          })))
        }
      }
    })
    set heading(offset: 1)
    body
  } else {
    // It has no page, only a name above its first chapter.
    place(dy: 16pt, caps(13pt, fill: rust, titled([part], full, 13pt)))
    set heading(offset: 1)
    body
  }
}

#let section(level, title, at, ..options) = {
  let (size, above, role) = if level == 2 { (14.5pt, 24pt, [section]) } else {
    (11.5pt, 17pt, [subsection])
  }
  block(above: above, below: 10pt, sticky: true, breakable: false, {
    if level == 2 [#metadata(title)<section>]
    set text(
      fill: if level == 2 { blue } else { black },
      style: if level > 3 { "italic" } else { "normal" },
    )
    titled(role, title, size, depth: level, ..options)
    place(top + right, [#at])
  })
}
