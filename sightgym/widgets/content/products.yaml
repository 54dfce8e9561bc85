# The imaginary products that pages belong to. `titles` are two lists, crossed to name a record;
# without them a record is named after a person. `amount` is a heading, a form, a least and a most.
- brands: [Cartwell, Shoplane, Tillery, Marketry]
  logo: shopping-bag
  pages: {Orders: package, Catalog: boxes, Customers: users, Discounts: percent, Shipping: truck, Payouts: wallet, Storefront: store, Returns: package-open, Channels: radio-tower}
  things: [orders, refunds, reviews, coupons, products, returns, bundles, gift cards]
  record: order
  prefix: ORD
  title: Customer
  group: [Channel, Web, Retail, Phone, Wholesale, Social]
  statuses: [Paid, Packed, Shipped, Refunded, On hold]
  amount: [Total, "${:,.2f}", 12, 2400]
  count: Items
  date: Placed
- brands: [Ledgerly, Countwise, Fiscara, Tallybook]
  logo: landmark
  pages: {Invoices: receipt, Expenses: wallet, Banking: landmark, Payroll: banknote, Taxes: percent, Clients: users, Budgets: piggy-bank, Journals: book-open, Forecasts: trending-up}
  things: [invoices, quotes, receipts, payments, bills, budgets, vendors, statements]
  record: invoice
  prefix: INV
  title: Client
  titles: &companies
    - [Alder, Birch, Cobalt, Delta, Ember, Fjord, Granite, Harbor, Indigo, Juniper, Kestrel, Lumen]
    - [Labs, Foods, Media, Freight, Energy, Studio, Health, Metals, Retail, Legal, Farms, Optics]
  group: [Terms, Net 15, Net 30, Net 60, Prepaid, Monthly]
  statuses: [Draft, Sent, Paid, Overdue, Disputed]
  amount: [Amount, "€{:,.2f}", 80, 9800]
  count: Lines
  date: Issued
- brands: [Helpnest, Replyo, Deskmate, Carewire]
  logo: life-buoy
  pages: {Tickets: ticket, Queues: layers, Contacts: users, Knowledge: book-open, Macros: zap, Surveys: clipboard-list, Agents: headset, Insights: chart-line, Live chat: messages-square}
  things: [tickets, replies, macros, articles, surveys, chats, contacts, callbacks]
  record: ticket
  prefix: TCK
  title: Subject
  titles:
    - [Login, Billing, Upload, Checkout, Sync, Invite, Search, Export, Email, Profile, Report, Coupon]
    - [error, timeout, question, request, delay, crash, feedback, outage, warning, loop, glitch, limit]
  group: [Queue, Tier 1, Tier 2, Partners, Sales, Security]
  statuses: [New, Open, Waiting, Solved, Escalated]
  amount: [Time spent, "{:,.1f} h", 1, 190]
  count: Replies
  date: Opened
- brands: [Stackport, Nimbra, Deployly, Gridrun]
  logo: hexagon
  pages: {Services: server, Clusters: boxes, Databases: database, Networks: network, Pipelines: workflow, Secrets: key-round, Metrics: activity, Logs: scroll-text, Domains: globe}
  things: [builds, alerts, backups, volumes, secrets, releases, clusters, snapshots]
  record: service
  prefix: SVC
  title: Name
  titles:
    - [auth, billing, search, media, edge, mail, orders, geo, events, admin, feed, cart]
    - [api, worker, proxy, cache, cron, gateway, indexer, queue, store, relay, router, agent]
  group: [Region, us-east, us-west, eu-north, eu-west, ap-south]
  statuses: [Running, Stopped, Degraded, Starting, Failed]
  amount: [Memory, "{:,.1f} GB", 1, 256]
  count: Replicas
  date: Deployed
- brands: [Pipewise, Closerly, Dealharbor, Leadloom]
  logo: target
  pages: {Deals: handshake, Leads: magnet, Accounts: building-2, Meetings: presentation, Quotas: gauge, Campaigns: megaphone, Territories: map, Playbooks: book-open, Forecast: trending-up}
  things: [deals, leads, calls, meetings, quotes, accounts, notes, contracts]
  record: deal
  prefix: DL
  title: Account
  titles: *companies
  group: [Source, Referral, Event, Inbound, Partner, Outbound]
  statuses: [Lead, Demo, Proposal, Won, Lost]
  amount: [Value, "${:,.0f}", 900, 98000]
  count: Seats
  date: Created
- brands: [Clinora, Wardly, Medfolio, Vitalpath]
  logo: stethoscope
  pages: {Visits: clipboard-list, Patients: users, Pharmacy: pill, Lab work: flask-conical, Wards: bed, Imaging: scan, Claims: receipt, Rota: calendar-days, Referrals: route}
  things: [visits, results, referrals, claims, charts, scans, consents, reminders]
  record: visit
  prefix: VS
  title: Patient
  group: [Clinic, Dental, Cardiac, Eye care, Physio, General]
  statuses: [Booked, Arrived, Seen, Missed, Cancelled]
  amount: [Fee, "£{:,.2f}", 25, 900]
  count: Minutes
  date: Date
- brands: [Haulnest, Freightly, Portside, Routewell]
  logo: ship
  pages: {Shipments: container, Fleet: truck, Routes: route, Depots: warehouse, Drivers: users, Customs: stamp, Fuel: fuel, Carriers: ship, Rates: coins}
  things: [shipments, routes, pallets, manifests, labels, pickups, permits, waybills]
  record: shipment
  prefix: SH
  title: Consignee
  titles: *companies
  group: [Mode, Air, Sea, Rail, Road, Courier]
  statuses: [Booked, Loading, In transit, Delayed, Delivered]
  amount: [Weight, "{:,.0f} kg", 40, 9000]
  count: Pallets
  date: Booked on
- brands: [Peoplio, Staffnest, Hireloft, Crewbase]
  logo: sprout
  pages: {Applicants: users, Openings: briefcase, Interviews: messages-square, Offers: handshake, Onboarding: rocket, Time off: tree-palm, Benefits: gift, Org chart: network, Training: graduation-cap}
  things: [offers, openings, interviews, referrals, reviews, payslips, policies, contracts]
  record: application
  prefix: APP
  title: Applicant
  group: [Team, Design, Finance, Sales, Support, Research]
  statuses: [Applied, Screened, Interview, Offered, Declined]
  amount: [Salary, "${:,.0f}", 38000, 160000]
  count: Score
  date: Received
- brands: [Quillbay, Pagecraft, Storyloft, Draftly]
  logo: feather
  pages: {Stories: newspaper, Media: film, Authors: users, Sections: layers, Newsletters: mails, Audience: chart-line, Themes: swatch-book, Redirects: route, Podcasts: radio}
  things: [stories, drafts, photos, comments, pages, authors, series, captions]
  record: story
  prefix: ST
  title: Headline
  titles:
    - [Winter, Coastal, Urban, Hidden, Slow, Modern, Alpine, Weekend, Northern, Quiet, Desert, Island]
    - [kitchens, gardens, journeys, markets, trails, studios, rituals, harbors, railways, cabins, bakeries, voices]
  group: [Section, Travel, Food, Culture, Science, Opinion]
  statuses: [Draft, In review, Scheduled, Live, Retired]
  amount: [Views, "{:,.0f}", 200, 90000]
  count: Shares
  date: Edited
- brands: [Coursely, Learnloop, Classpath, Tutora]
  logo: graduation-cap
  pages: {Courses: library, Students: users, Gradebook: book-open, Quizzes: list-checks, Timetable: calendar-days, Forums: messages-square, Badges: award, Rooms: door-open, Tuition: coins}
  things: [courses, quizzes, grades, lessons, essays, badges, rosters, lectures]
  record: course
  prefix: CRS
  title: Title
  titles:
    - [Applied, Basic, Advanced, Modern, Practical, Intro to, Topics in, Digital, Classical, Visual, Global, Field]
    - [Algebra, Biology, Ethics, Design, History, Physics, Finance, Poetry, Geology, Music, Logic, Drama]
  group: [Campus, North, South, Online, Harbor, Central]
  statuses: [Planned, Enrolling, Full, Running, Finished]
  amount: [Price, "${:,.0f}", 90, 2400]
  count: Students
  date: Starts
- brands: [Innfolio, Roomly, Keyhaven, Lodgebook]
  logo: hotel
  pages: {Bookings: concierge-bell, Rooms: bed, Guests: users, Cleaning: sparkles, Rates: coins, Dining: utensils, Events: party-popper, Parking: car, Night audit: moon}
  things: [bookings, rooms, guests, deposits, rates, upgrades, vouchers, requests]
  record: booking
  prefix: BK
  title: Guest
  group: [Room, Single, Double, Twin, Suite, Family]
  statuses: [Held, Confirmed, In house, Departed, No-show]
  amount: [Balance, "€{:,.2f}", 60, 3200]
  count: Points
  date: Arrival
- brands: [Quantara, Tickerly, Bondview, Alphadesk]
  logo: chart-candlestick
  pages: {Trades: arrow-left-right, Positions: briefcase, Watchlists: binoculars, Research: flask-conical, Risk: gauge, Funding: landmark, Markets: globe, Screener: scan, Statements: receipt}
  things: [trades, quotes, alerts, holdings, signals, fills, charts, transfers]
  record: trade
  prefix: TR
  title: Issuer
  titles: *companies
  group: [Desk, Equity, Credit, Rates, Futures, Options]
  statuses: [Working, Filled, Partial, Rejected, Expired]
  amount: [Price, "{:,.2f}", 4, 880]
  count: Lots
  date: Traded
- brands: [Forgeline, Plantiq, Millwright, Boltworks]
  logo: factory
  pages: {Batches: boxes, Machines: cpu, Quality: badge-check, Stock: warehouse, Suppliers: truck, Shifts: calendar-days, Repairs: wrench, Safety: hard-hat, Energy: zap}
  things: [batches, parts, defects, shifts, drawings, samples, repairs, audits]
  record: batch
  prefix: LOT
  title: Part
  titles:
    - [Steel, Brass, Nylon, Copper, Alloy, Carbon, Rubber, Zinc, Bronze, Ceramic, Chrome, Iron]
    - [bracket, gasket, flange, spindle, washer, hinge, valve, bearing, spring, rivet, nozzle, clamp]
  group: [Line, Line A, Line B, Line C, Line D, Line E]
  statuses: [Queued, Cutting, Testing, Passed, Scrapped]
  amount: [Cost, "${:,.2f}", 30, 7000]
  count: Units
  date: Started
- brands: [Tunevault, Mixroom, Wavelot, Soundloft]
  logo: audio-lines
  pages: {Tracks: music, Albums: disc-3, Artists: users, Playlists: list-music, Royalties: coins, Sessions: headphones, Licensing: stamp, Tours: map, Charts: chart-line}
  things: [tracks, albums, stems, mixes, lyrics, playlists, samples, covers]
  record: track
  prefix: TRK
  title: Title
  titles:
    - [Velvet, Neon, Paper, Golden, Silent, Electric, Hollow, Summer, Distant, Silver, Wild, Midnight]
    - [Tide, Skies, Echo, Road, Rain, Bloom, Signal, River, Lights, Motel, Garden, Waltz]
  group: [Genre, Jazz, Folk, House, Soul, Ambient]
  statuses: [Demo, Mixing, Mastered, Released, Shelved]
  amount: [Plays, "{:,.0f}", 300, 99000]
  count: Tempo
  date: Added
