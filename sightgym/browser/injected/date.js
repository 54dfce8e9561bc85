// What time it is. Workers run this file too.
const EPOCH = Date.UTC(2025, 0, 15, 10);
const PATIENT_READS = 100_000;

function elapsed() {
  // A script that spins until the clock has moved would otherwise never end.
  if (++world.clockReads > PATIENT_READS && world.clockReads % 100 === 0) world.now++;
  return world.now;
}

const today = () => EPOCH + elapsed();

globalThis.Date = Date.prototype.constructor = new Proxy(Date, {
  apply: (RealDate) => new RealDate(today()).toString(),
  construct: (RealDate, given, kind) =>
    Reflect.construct(RealDate, given.length ? given : [today()], kind),
});
Date.now = today;
Performance.prototype.now = elapsed;
Object.defineProperty(Performance.prototype, "timeOrigin", { get: () => EPOCH });
Object.defineProperty(Event.prototype, "timeStamp", { get: () => world.now });

{
  const formats = Intl.DateTimeFormat.prototype;
  const { formatToParts } = formats;
  const { get } = Object.getOwnPropertyDescriptor(formats, "format");
  formats.formatToParts = function (date = today()) {
    return formatToParts.call(this, date);
  };
  Object.defineProperty(formats, "format", {
    get() {
      return (date = today()) => get.call(this)(date);
    },
  });
}

if (globalThis.Temporal) {
  const { Now, Instant } = Temporal;
  Now.instant = () => Instant.fromEpochMilliseconds(today());
  Now.zonedDateTimeISO = (zone = "UTC") => Now.instant().toZonedDateTimeISO(zone);
  Now.plainDateTimeISO = (zone) => Now.zonedDateTimeISO(zone).toPlainDateTime();
  Now.plainDateISO = (zone) => Now.zonedDateTimeISO(zone).toPlainDate();
  Now.plainTimeISO = (zone) => Now.zonedDateTimeISO(zone).toPlainTime();
}
