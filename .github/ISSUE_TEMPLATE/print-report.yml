name: Print report
description: Tell us how a real print went. Every part has been measured, but we have printed none.
title: "Print report: "
body:
  - type: markdown
    attributes:
      value: A print that simply worked is as useful to us as one that did not. Anyone can read this report.
  - type: input
    id: set
    attributes:
      label: Set and version
      description: The first line of its config.yaml gives the version.
      placeholder: default, 0.6.0
    validations:
      required: true
  - type: input
    id: printer
    attributes:
      label: Printer and nozzle
    validations:
      required: true
  - type: input
    id: slicer
    attributes:
      label: Slicer and version
      description: And whether you opened the plates, project.3mf or the STL files.
      placeholder: Bambu Studio 2.5, plates
    validations:
      required: true
  - type: dropdown
    id: colours
    attributes:
      label: Did the second colour show?
      description: Of painted faces, inlaid letters or an emblem's ground.
      options: [My set has none, It showed as the file opened, It showed after the guide's clicks, It never showed]
  - type: input
    id: filament
    attributes:
      label: Filament
      description: Its material and brand.
    validations:
      required: true
  - type: input
    id: coupon
    attributes:
      label: The coupon's number
      description: The smallest at which the peg slid, and the number that your files were made for.
  - type: dropdown
    id: cones
    attributes:
      label: Cone over cone
      options: [Not tried, Right, They catch, They feel sloppy]
  - type: dropdown
    id: holder
    attributes:
      label: Holders and their posts
      options: [Not tried, Right, They bind, They rattle]
  - type: dropdown
    id: lid
    attributes:
      label: Cover on the board
      options: [Not tried, Right, It binds, It wobbles]
  - type: dropdown
    id: latch
    attributes:
      label: The latch
      options: [Not tried, Right, Hard to open, Opens at a touch, Only half shuts]
  - type: dropdown
    id: x
    attributes:
      label: The X or emblem
      options: [Not tried, Right, Too hard to press in, Rattles or slips]
  - type: dropdown
    id: grid
    attributes:
      label: A lawn set's grid
      options: [Not tried, Right, Too tight, Too loose]
  - type: textarea
    id: drop
    attributes:
      label: A drop
      description: If the shut case has fallen, from how high, and onto what? Did it open or crack, or did a stack tip over?
  - type: textarea
    id: more
    attributes:
      label: Anything else
      description: Photographs help. Leave out children's faces and names.
