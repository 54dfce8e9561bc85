# Words that any product may use. A "{}" stands for one of the product's things.
words:
  first_names: [Ada, Amir, Ana, Ben, Carla, Chen, Dana, Diego, Elena, Emil, Farah, Hana, Hugo, Ines, Ivan, Jonas, Kofi, Lena, Leo, Maya, Mei, Nadia, Noah, Omar, Priya, Rosa, Sami, Tara, Yuki, Zoe]
  last_names: [Abara, Berg, Costa, Dubois, Evans, Fischer, Garcia, Haddad, Ito, Jensen, Kim, Larsen, Mehta, Moreau, Novak, Okafor, Park, Quinn, Rossi, Sato, Silva, Tanaka, Varga, Walsh, Weber, Young]
  cities: [Accra, Austin, Bergen, Berlin, Bern, Bogota, Boston, Bristol, Cairo, Cork, Dakar, Delhi, Denver, Dublin, Geneva, Genoa, Hanoi, Kyoto, Lagos, Leeds, Lima, Lisbon, Lyon, Madrid, Malmo, Manila, Milan, Nairobi, Osaka, Oslo, Perth, Porto, Prague, Quito, Riga, Seoul, Sofia, Tunis, Turin, Vienna]
  countries: [Argentina, Australia, Austria, Belgium, Brazil, Canada, Chile, China, Denmark, Egypt, Estonia, Finland, France, Ghana, Greece, Iceland, India, Indonesia, Ireland, Italy, Japan, Kenya, Latvia, Mexico, Niger, Nigeria, Norway, Peru, Poland, Portugal, Slovakia, Slovenia, Spain, Sweden, Switzerland, Vietnam]
  languages: [Arabic, Bengali, Catalan, Czech, Danish, Dutch, English, Finnish, French, German, Greek, Hebrew, Hindi, Hungarian, Italian, Japanese, Korean, Latvian, Lithuanian, Malay, Polish, Romanian, Slovak, Slovene, Spanish, Swahili, Swedish, Tamil, Thai, Turkish]
  currencies: [AUD, BRL, CAD, CHF, CLP, CNY, CZK, DKK, EUR, GBP, HKD, HUF, IDR, INR, ISK, JPY, KES, KRW, MXN, NOK, NZD, PLN, SEK, SGD, THB, TRY, USD, ZAR]
  departments: [Accounts, Analytics, Brand, Compliance, Design, Engineering, Events, Facilities, Finance, Growth, Legal, Logistics, Marketing, Operations, Payroll, Platform, Press, Product, Purchasing, Quality, Recruiting, Research, Sales, Security, Support, Training]
  months: [January, February, March, April, May, June, July, August, September, October, November, December]
  weekdays: [Monday, Tuesday, Wednesday, Thursday, Friday, Saturday, Sunday]
  streets: [Mill Lane, Oak Street, Canal Road, Park Avenue, High Street, Quay Walk, Elm Court, Station Road]
  actions: ["Export {}", "Import {}", "Review {}", "Archive {}", "Merge {}", "Sync {}", "Assign {}", "Approve {}", "Restore {}", "Compare {}", "Publish {}", "Preview {}", "Track {}", "Verify {}"]
  commands: [Create, Invite, Upgrade, Customize, Manage, Connect, Feedback, Get started, View all, Add new, Run report, Subscribe, Quick add, Learn more, Try beta, Contact us]
  views: [All, Mine, Recent, Shared, Pinned, Flagged, Archived, This week, Unassigned, Following]
  links: [Privacy, Terms of use, Status page, Changelog, Docs, Community, Shortcuts, Roadmap, Licenses, Careers]
  settings: ["Email me about {}", "Text me about {}", "Auto-archive {}", "Auto-assign {}", "Show {} on home", "Show {} in search", "Let guests see {}", "Let guests edit {}", "Back up {} daily", "Back up {} weekly", "Log changes to {}", "Sync {} offline"]
  hints: [Applies to everyone in this workspace, Takes effect at the next sign-in, Saved as soon as you set it, Recommended for larger teams, You can change this at any time, Included in your current plan, Shared across all your devices, May take a few minutes]
  options: [Compact rows, Snap to grid, Show rulers, Auto-save, Live preview, Spell check, Sound effects, High contrast, Word wrap, Line numbers, Show totals, Sticky header, Tooltips, Animations]
  tabs: [General, Email, Mobile, Desktop, Sharing, Security, Advanced, Storage, Display, Access]
  areas: [Personal, Workspace, Project, Guests, Partners, Admins, Sandbox, Regional]
  sliders: [Brightness, Contrast, Saturation, Sharpness, Exposure, Highlights, Shadows, Warmth, Opacity, Blur, Grain, Vignette, Input gain, Output gain, Bass, Treble, Reverb, Delay, Attack, Release, Threshold, Smoothing, Line spacing, Letter spacing]
  panels: [Layers, Outline, Assets, Inspector, Preview, Console, History, Explorer, Variables, Timeline, Properties, Problems]
  layers: [Header, Hero image, Footer, Card grid, Logo mark, Nav bar, Backdrop, Caption, Avatar, Divider, Banner, Side note, Tooltip, Badge, Chart area, Legend, Overlay, Frame 12, Frame 14, Group 3, Mask, Shadow, Title text, Body text]
  chores: ["Review {}", "Update {}", "Clean up {}", "Migrate {}", "Audit {}", "Translate {}", "Document {}", "Redesign {}", "Test {}", "Prioritize {}"]
  stages: [Backlog, Planned, Doing, In review, Blocked, Testing, Ready, Shipped]
  qualities: [Ease of use, Value, Speed, Support, Reliability, Design, Setup, Packaging, Delivery, Accuracy, Comfort, Cleanliness, Location, Staff, Selection, Durability, Security, Manuals, Battery life, Sound, Checkout, Returns policy, Fit, Finish]
  measures: ["New {}", "Open {}", "Total {}", "Weekly {}", "Late {}", "Active {}"]
  events: ["updated {}", "shared {}", "closed {}", "added {}", "flagged {}", "approved {}"]
  file_stems: [budget, roadmap, contract, summary, forecast, minutes, proposal, survey, invoice, handbook, pitch, schedule]
  file_ends: [_v1.pdf, _v2.pdf, _v2.docx, _final.pdf, _final.docx, _2025.xlsx, _2026.xlsx, _draft.docx, _old.zip, .png]
  file_commands: [Open, Open in new tab, Rename, Duplicate, Download, Copy link, Copy path, Move to trash, Move to archive, Add to starred, Show details, Compress, Share, Lock]
  bulk_commands: [Archive, Approve, Export, Assign to me, Mark as read, Mark as unread, Duplicate, Snooze]
  saves: [Save changes, Apply, Submit, Update, Confirm]
  not_saves: [Cancel, Reset, Discard, Save as draft, Save a copy]
  refusals: [Not now, No thanks, Maybe later, Dismiss, Remind me later]
  styles: [Nordic, Classic, Urban, Studio, Coastal, Alpine, Retro, Metro, Terra, Aero, Nova, Luna]
  text_fields: [Full name, Contact name, Work email, Backup email, Phone, Mobile phone, Billing city, Shipping city, Billing street, Shipping street, Postal code, Tax code, Cost code, Manager name, Invoice email, Birth city]
  date_fields: [Start date, End date, Due date, Review date, Ship date, Renewal date, Launch date, Audit date, Signing date, Delivery date, Billing date, Expiry date]
  subjects: [The design team, Our supplier, The night shift, Each regional office, The steering group, A second reviewer, The finance desk, Every new customer, The pilot group, Our largest partner, The support crew, An outside auditor]
  verbs: [will review, has approved, asked to postpone, quietly replaced, plans to simplify, could not locate, wants to compare, has already signed, will soon publish, agreed to extend, keeps revising, rarely mentions]
  objects: [the revised budget, all pending requests, the spring schedule, several older contracts, the migration plan, two smaller proposals, the safety checklist, our pricing model, the quarterly summary, most open questions, the training material, three spare licenses]
  endings: [before the next release, during the winter break, without further delay, after a long debate, ahead of the board meeting, despite the tight deadline, for the northern region, as part of the trial, by the end of March, under the new policy, with some hesitation, once testing is over]
  dimensions: [Width, Height, Depth, Angle, Radius, Padding, Margin, Gap, Stroke, Offset X, Offset Y, Skew, Scale, Inset]
  keys: [limit, retries, timeout, batch, workers, port, ttl, weight, max_age, quota]
  notices: [Planned maintenance this Sunday from 02:00 to 03:00, Faster search is now on for every workspace, Your plan renews at the end of the month, We have updated our security guide]
  documents: [Meeting notes, Project brief, Weekly update, Handover memo, Planning summary, Release notes]

# The pages that any product may have, each with its icon.
page_icons: {Overview: layout-grid, Dashboard: layout-dashboard, Reports: chart-column, Team: contact, Billing: credit-card, Integrations: plug, Activity: activity, Automations: bot, Templates: layout-template, Audit log: scroll-text}

# Icon-only buttons, in groups that look alike, with what a request calls each.
tools:
  - {bold: bold, italic: italic, underline: underline, strikethrough: strikethrough}
  - {text-align-start: align left, text-align-center: align center, text-align-end: align right, text-align-justify: justify}
  - {undo-2: undo, redo-2: redo}
  - {zoom-in: zoom in, zoom-out: zoom out}
  - {scissors: cut, copy: copy, clipboard: paste}
  - {list: bulleted list, list-ordered: numbered list, quote: quotation, code: code}
  - {download: download, upload: upload, printer: print, save: save}
  - {lock: closed padlock, lock-open: open padlock}
  - {eye: open eye, eye-off: crossed-out eye}
  - {play: play, pause: pause, skip-back: skip back, skip-forward: skip forward}
  - {volume-2: sound on, volume-x: sound off, mic: microphone}
  - {thumbs-up: thumbs up, thumbs-down: thumbs down, heart: heart, flag: flag}
  - {link: link, paperclip: attachment, image: picture, table: table}
  - {pencil: pencil, eraser: eraser, pipette: eyedropper, paint-bucket: paint bucket}
  - {diamond: diamond, star: star, puzzle: puzzle piece}
  - {anchor: anchor, bluetooth: Bluetooth, power: power, calculator: calculator}
  - {superscript: superscript, subscript: subscript, sigma: sum (sigma)}
  - {crop: crop, hand: hand, ruler: ruler}
  - {heading-1: heading 1, heading-2: heading 2, heading-3: heading 3}
  - {bookmark: bookmark, tag: tag, pin: pushpin}
  - {bell: notifications (bell), settings: settings (gear), circle-question-mark: help}
  - {sun: sun, cloud: cloud, wifi: Wi-Fi}
  - {phone: phone call, video: video call, at-sign: mention (@)}

row_tools: {trash-2: delete, square-pen: edit, share-2: share, star: star, mail: email, refresh-cw: refresh}

goods: {lamp: Lamp, armchair: Armchair, headphones: Headset, watch: Watch, camera: Camera, bike: Bike, backpack: Backpack, shirt: Shirt, tent: Tent, guitar: Guitar, umbrella: Umbrella, keyboard: Keyboard}

# A drop-down's label, and the words that it offers.
lists: {Country: countries, Tax country: countries, Language: languages, Second language: languages, Currency: currencies, Payout currency: currencies, Office: cities, Nearest hub: cities, Department: departments, Approving team: departments, Origin: cities, Destination: cities}

choices:
  Priority: [Low, Normal, High]
  Plan: [Free, Plus, Pro]
  Size: [S, M, L, XL]
  Contact by: [Post, Call, Text]
  Cycle: [Weekly, Monthly]

# A heading, some words, and the button that agrees.
dialogs:
  - [Try the new workspace, Switch today and get faster search and a fresh look., Switch now]
  - [Stay in the loop, Get product news and tips in your inbox every week., Sign me up]
  - [Your trial ends soon, Pick a paid plan to keep all of your team's features., Buy a plan]
  - ["Turn on alerts?", We would like to send notifications to this device., Allow]
  - [Help us improve, Share usage data with us and our partners., I agree]
  - [Get the desktop app, Work offline and keep everything one click away., Install]
  - [Take a short survey, Tell us how we are doing. It takes two minutes., Start survey]

menus:
  File:
    New: [Document, Spreadsheet, Drawing, Folder, From template]
    Export: [PDF file, PNG image, JPEG image, SVG image, Web page, Plain text]
    Import: [From device, From link, From scanner, From clipboard]
    Versions: [Name this version, See all versions, Restore last version]
    Send: [As attachment, As link, To printer, For signing]
  Edit:
    Paste special: [Values only, Format only, Formulas only, Transposed]
    Find: [Find next, Find previous, Replace one, Replace all]
    Select: [Everything, Nothing, Inverse, Same style]
    Transform: [Flip across, Flip down, Rotate left, Rotate right]
  View:
    Zoom: [50%, 75%, 100%, 150%, 200%, Fit to width]
    Guides: [Show guides, Lock guides, Clear guides, Snap to guides]
    Theme: [Light, Dark, Sepia, Match system]
    Mode: [Editing, Suggesting, Reading, Presenting]
  Insert:
    Chart: [Bar chart, Line chart, Pie chart, Area chart, Scatter chart]
    Break: [Page break, Column break, Section break, Line break]
    Shape: [Rectangle, Ellipse, Arrow, Callout, Polygon]
    Field: [Page number, Page count, Today's date, Author name]
  Format:
    Case: [Upper case, Lower case, Title case, Sentence case]
    Spacing: [Single, One and a half, Double, Custom spacing]
    Align: [Left, Center, Right, Justified]
    Borders: [All borders, Outer borders, Inner borders, No borders]
  Data:
    Sort: [A to Z, Z to A, By color, By date]
    Clean up: [Trim spaces, Remove duplicates, Remove blanks, Split text]
    Group: [Group rows, Group columns, Ungroup rows, Ungroup columns]
    Protect: [This sheet, This range, Whole workbook]
  Window:
    Arrange: [Tile across, Tile down, Cascade, Bring to front]
    Split: [Split left, Split right, Split up, Split down]
    Layout: [Save layout, Load layout, Reset layout]
