"""What the scenes say."""


def _words(text: str) -> tuple[str, ...]:
    return tuple(word.strip() for word in text.split(","))


# A step with a question mark is a decision, and "No" leads to the step after its slash.
PROCESSES = {
    "Orders": _words(
        "Order in, Check stock, Ready?/Backorder, Take payment, Paid?/Remind, Pack parcel,"
        "Print label, Shipped"
    ),
    "Releases": _words(
        "Commit, Run tests, Pass?/Fix build, Code review, Agree?/Rework, Tag version, Deploy, Live"
    ),
    "Hiring": _words(
        "Applied, Read CV, Fit?/Decline, Phone call, Interview, Hire?/Keep on file, Send offer,"
        "Joined"
    ),
    "Support": _words(
        "Ticket, Triage, Known?/Research, Send fix, Works?/Escalate, Write notes, Survey, Closed"
    ),
    "Expenses": _words(
        "Receipt, Fill in form, Valid?/Send back, Team lead, Small?/Director, Book cost,"
        "Transfer, Repaid"
    ),
    "Sign-up": _words(
        "Visit, Enter email, New?/Log in, Send code, Match?/Try again, Set password, Tour, Active"
    ),
    "Publishing": _words(
        "Pitch, First draft, Good?/Rewrite, Check facts, True?/Correct, Lay out, Proofread, Printed"
    ),
    "Returns": _words(
        "Request, Find order, Found?/Ask buyer, Inspect, Whole?/Repair, Restock, Refund, Settled"
    ),
    "Incidents": _words(
        "Alert, Page on-call, Real?/Tune alarm, Roll back, Fixed?/Call vendor, Tell users,"
        "Write report, Calm"
    ),
    "Lab samples": _words(
        "Sample, Scan tube, Clean?/Discard, Spin down, Measure, Sane?/Run again, Sign off, Result"
    ),
}
STEPS = _words(
    "Archive, Approve, Notify team, Log event, Wait a day, Audit, Assign, Estimate, Confirm,"
    "Schedule, Sort, Verify, Back up, Hand over, Follow up, Cancel"
)
SERVICES = _words(
    "Gateway, Auth, Billing, Search, Cache, Queue, Mailer, Web app, Mobile app, Orders, Users,"
    "Metrics, Logs, Storage, Ledger, Catalog, Worker, Scheduler, Proxy, Reports, Uploads, Alerts,"
    "Sessions, Pricing, Reviews, Backups, Router, Indexer, Admin, Webhooks, Exports, Tokens"
)
SYSTEMS = _words("Backend, Platform, Services, Data flow, Staging, Web shop")
TEAMS = _words(
    "Design, Finance, Legal, Sales, Support, Research, Payroll, Security, Marketing, Growth,"
    "Logistics, Quality, Training, Press, Partners, Data, Mobile, Platform, Events, Hiring,"
    "Facilities, Purchasing, Brand, Strategy, Retail, Exports, Analytics, Product"
)
HEADS = _words("Board, Head office, Directors, Leadership")
NOTES = _words(
    "Fix login, Dark mode, New logo, Price page, User survey, Beta list, Write FAQ, Team lunch,"
    "Hire intern, Audit logs, Faster sync, CSV export, Help videos, Free trial, Book venue,"
    "Press kit, Tidy docs, Load test, Gift cards, Referrals, Roadmap, Webinar, Podcast, Backups,"
    "Offline use, Tax report, Demo day, Icon set, Chat bot, Search bar, Renew lease, Case study,"
    "Style guide, Bug bash, Retro, Budget, Invoices, Meetup, Tooltips, Badges, Coupons, Reviews,"
    "Sitemap, Uptime, Alerts, Payroll, Stickers, Blog post, API keys, Sign-up, Themes, Filters,"
    "Pricing, Mentors, Posters, Plugins, Quiz, Forum, Swag, Emails, Maps, Fonts, Polls, Tags"
)
WALLS = _words("Ideas, Brainstorm, Next year, Workshop, Backlog, Wish list")
BOARDS = {
    "Sprint 14": _words("Design, Backend, Mobile, Support, Growth"),
    "Review": _words("Keep, Drop, Try, Unsure, Discuss"),
    "Triage": _words("Urgent, Blocked, Parked, Quick wins, Big bets"),
    "Offices": _words("Lisbon, Osaka, Denver, Nairobi, Oslo"),
}
SCREENS = _words("Home, Profile, Settings, Account, Library, Shop, Inbox, Explore")
APPS = _words("App mock-up, Wireframes, Mobile v2, Prototype")
BUTTONS = _words(
    "Sign out, Edit name, Add card, Language, Privacy, Help, Share, Invite, Upgrade, History,"
    "Saved items, Downloads, Devices, Rate us, Contact, Scan code, Top up, Addresses, Reminders,"
    "Feedback, Security, Storage, Friends, Offers, Receipts, About, Sounds, Display, Backup,"
    "Wallet, Photos, Orders, Drafts, Filters"
)
CAPTIONS = _words(
    "Launch, Boost, Report, Steps, Reply, Route, Goal, Power, Growth, Send, Mark, Corner, Ramp,"
    "Signal, Offer, Notes, Next, Level, Pin, Draft, Speed, Zone, Trend, Start"
)
REMARKS = _words(
    "due Friday, needs review, ask legal, on hold, top priority, draft only, check costs, new,"
    "by March, almost done, who owns it?, see notes, 3 days left, approved, v2.1, 50% done"
)
ARROW_LABELS = _words("next, then, sync, daily, HTTP, retry, async, if ok, calls, JSON")
LANES = _words("Customer, Sales, Warehouse, Finance, Support, Courier, Supplier")
CHANNELS = _words("Web, Store, Phone, Mail, App, Kiosk, Trade")
