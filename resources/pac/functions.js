// What a PAC script may call, besides dnsResolve() and myIpAddress(). ECMAScript 5.
function alert() {}
function isPlainHostName(host) { return !/[.:]/.test(host); }
function dnsDomainIs(host, domain) { return host.toLowerCase().slice(-domain.length) === domain.toLowerCase(); }
function localHostOrDomainIs(host, full) { return host === full || full.indexOf(host + ".") === 0; }
function dnsDomainLevels(host) { return host.split(".").length - 1; }
function isResolvable(host) { return dnsResolve(host) !== null; }

function convert_addr(address) {
    return address.split(".").reduce(function (sum, part) { return sum << 8 | part & 255; }, 0);
}

function isInNet(host, network, mask) {
    var address = host && dnsResolve(host);
    return !!address && ((convert_addr(address) ^ convert_addr(network)) & convert_addr(mask)) === 0;
}

function shExpMatch(text, pattern) {
    var escaped = pattern.replace(/[.+^${}()|[\]\\]/g, "\\$&");
    return new RegExp("^" + escaped.replace(/\*/g, ".*").replace(/\?/g, ".") + "$").test(text);
}

// The three functions of time take one value or a range, which may wrap round, and perhaps "GMT".
(function (global) {
    function define(name, compare) {
        global[name] = function () {
            var values = Array.prototype.slice.call(arguments);
            var zone = values[values.length - 1] === "GMT" && values.pop() ? "getUTC" : "get";
            var half = Math.ceil(values.length / 2);
            var now = new Date();
            var ends = compare(values.slice(0, half), values.slice(-half), function (part) { return now[zone + part](); });
            return ends.from <= ends.to ? ends.from <= ends.now && ends.now <= ends.to : ends.now >= ends.from || ends.now <= ends.to;
        };
    }

    define("weekdayRange", function (from, to, now) {
        var days = "SUN MON TUE WED THU FRI SAT".split(" ");
        return {from: days.indexOf(from[0]), to: days.indexOf(to[0]), now: now("Day")};
    });

    define("timeRange", function (from, to, now) {
        function moment(parts) { return parts.reduce(function (sum, part) { return sum * 60 + part; }, 0); }
        return {from: moment(from), to: moment(to), now: moment(["Hours", "Minutes", "Seconds"].slice(0, from.length).map(now))};
    });

    define("dateRange", function (from, to, now) {
        var months = "JAN FEB MAR APR MAY JUN JUL AUG SEP OCT NOV DEC".split(" ");
        var weights = {FullYear: 512, Month: 32, Date: 1};
        function partOf(value) { return typeof value === "string" ? "Month" : value > 31 ? "FullYear" : "Date"; }
        function day(values, read) {
            return values.reduce(function (sum, value) { return sum + weights[partOf(value)] * read(value); }, 0);
        }
        function given(value) { return typeof value === "string" ? months.indexOf(value) : value; }
        if (partOf(from[0]) !== partOf(to[0])) // One date in several parts.
            from = to = from.concat(to.slice(-1));
        return {from: day(from, given), to: day(to, given), now: day(from, function (value) { return now(partOf(value)); })};
    });
})(this);
