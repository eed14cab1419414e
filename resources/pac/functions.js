// What a PAC script may call. These are plain properties of the global object, so that a script may declare the same names.
{
    const addressesOf = podhatchAddressesOf;
    const bitsOf = podhatchBitsOf;
    const ownAddresses = podhatchOwnAddresses;

    const isIPv4 = text => bitsOf(String(text)).length === 32;
    const resolve = host => host ? addressesOf(String(host)).split(";").filter(Boolean) : [];
    const toNumber = address => address.split(".").reduce((sum, part) => sum << 8 | part & 255, 0);

    Object.assign(globalThis, {
        alert() {},
        convert_addr: toNumber,
        isValidIpAddress: isIPv4,
        isPlainHostName: host => !/[.:]/.test(host),
        dnsDomainIs: (host, domain) => host.toLowerCase().endsWith(domain.toLowerCase()),
        localHostOrDomainIs: (host, full) => host === full || full.startsWith(host + "."),
        dnsDomainLevels: host => host.split(".").length - 1,
        dnsResolve: host => resolve(host).find(isIPv4) ?? null,
        isResolvable: host => resolve(host).some(isIPv4),
        myIpAddress: () => ownAddresses.find(isIPv4) ?? "127.0.0.1",

        isInNet(host, network, mask) {
            if (![network, mask].every(text => /^\d{1,3}(\.\d{1,3}){3}$/.test(text)))
                return false;
            const address = dnsResolve(host);
            return !!address && ((toNumber(address) ^ toNumber(network)) & toNumber(mask)) === 0;
        },

        // Browsers translate these three characters, and leave the rest to mean what it does in a regular expression.
        shExpMatch(text, pattern) {
            const meanings = {".": "\\.", "*": ".*", "?": "."};
            return new RegExp(`^${pattern.replace(/[.*?]/g, character => meanings[character])}$`).test(text);
        },

        // Microsoft's additions for IPv6. A list of addresses is parted by semicolons.
        getClientVersion: () => "1.0",
        dnsResolveEx: host => resolve(host).join(";"),
        isResolvableEx: host => resolve(host).length > 0,
        myIpAddressEx: () => ownAddresses.join(";"),

        isInNetEx(hosts, prefix) {
            const [, network = "", length] = /^\s*(.+)\/(\d{1,3})\s*$/.exec(prefix) ?? [];
            const wanted = bitsOf(network);
            if (!wanted || length > wanted.length)
                return false;
            const asIPv6 = bits => bits.length === 32 ? bitsOf("::ffff:0:0").slice(0, 96) + bits : bits;
            const start = asIPv6(wanted).slice(0, 128 - wanted.length + Number(length));
            const addresses = String(hosts ?? "").split(";").flatMap(host => resolve(host.trim()));
            return addresses.some(address => asIPv6(bitsOf(address)).startsWith(start));
        },

        // IPv6 comes first.
        sortIpAddressList(list) {
            const addresses = String(list ?? "").replace(/\s/g, "").split(";").filter(Boolean);
            if (addresses.length === 0 || !addresses.every(address => bitsOf(address)))
                return false;
            const rank = address => (isIPv4(address) ? "1" : "0") + bitsOf(address);
            return addresses.sort((a, b) => (rank(a) > rank(b)) - (rank(a) < rank(b))).join(";");
        },
    });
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
