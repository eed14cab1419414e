#include "core/net/pacscript.h"

#include "core/base/text.h"
#include "core/base/tr.h"

#include <QFile>
#include <QHostInfo>
#include <QMutex>
#include <QNetworkInterface>
#include <QSet>
#include <QUrl>

#include <duktape.h>

#include <cstddef>
#include <future>
#include <thread>

using namespace Qt::StringLiterals;

namespace Podhatch {

namespace {

// Each block starts with its size, so that the total can be held to the limit.
void *reallocate(void *total, void *block, size_t size)
{
    constexpr size_t head = sizeof(std::max_align_t);
    size_t &used = *static_cast<size_t *>(total);
    void *old = block ? static_cast<char *>(block) - head : nullptr;
    const size_t others = used - (old ? *static_cast<size_t *>(old) : 0);
    if (size == 0) {
        std::free(old);
        used = others;
        return nullptr;
    }
    void *grown = size > PacScript::maximumMemory - others ? nullptr : std::realloc(old, head + size);
    if (!grown)
        return nullptr;
    used = others + (*static_cast<size_t *>(grown) = size);
    return static_cast<char *>(grown) + head;
}

// Duktape reports errors by longjmp, so nothing with a destructor may be alive when it is called.
template<typename Find>
duk_ret_t pushAddress(duk_context *context, Find find)
{
    std::array<char, 20> text{};
    for (const QHostAddress &address : find()) {
        if (address.protocol() == QAbstractSocket::IPv4Protocol
            && (text[0] == 0 || qstrncmp(text.data(), "127.", 4) == 0))
            qstrncpy(text.data(), qPrintable(address.toString()), text.size());
    }
    text[0] == 0 ? duk_push_null(context) : void(duk_push_string(context, text.data()));
    return 1;
}

duk_ret_t dnsResolve(duk_context *context)
{
    const char *name = duk_safe_to_string(context, 0);
    return pushAddress(context, [name] {
        const QHostAddress literal(QString::fromUtf8(name));
        return literal.isNull() ? QHostInfo::fromName(QString::fromUtf8(name)).addresses() : QList{literal};
    });
}

duk_ret_t myIpAddress(duk_context *context)
{
    return pushAddress(context, QNetworkInterface::allAddresses);
}

Result<QString> evaluate(const QByteArray &script, const QUrl &target)
{
    QFile functions(u":/pac/functions.js"_s);
    if (!functions.open(QIODevice::ReadOnly))
        return Error(Error::Kind::File, functions.errorString());
    size_t used = 0;
    const std::unique_ptr<duk_context, decltype(&duk_destroy_heap)> heap(
        duk_create_heap([](void *total, size_t size) { return reallocate(total, nullptr, size); }, reallocate,
                        [](void *total, void *block) { reallocate(total, block, 0); }, &used, nullptr),
        duk_destroy_heap);
    duk_context *context = heap.get();
    for (const auto &[name, function] :
         {std::pair("dnsResolve", &dnsResolve), std::pair("myIpAddress", &myIpAddress)}) {
        duk_push_c_function(context, function, 1);
        duk_put_global_string(context, name);
    }
    // As browsers do, it gives the script no path.
    const QByteArray url =
        target.toEncoded(QUrl::RemoveUserInfo | QUrl::RemovePath | QUrl::RemoveQuery | QUrl::RemoveFragment) + '/';
    const QByteArray call = "String(FindProxyForURL(unescape('" + url.toPercentEncoding() + "'), unescape('"
                          + target.host(QUrl::FullyEncoded).toLatin1().toPercentEncoding() + "')))";
    for (const QByteArray &source : {functions.readAll(), script, call}) {
        if (duk_peval_lstring(context, source.constData(), size_t(source.size())) != 0)
            return Error(Error::Kind::Invalid, printable(QString::fromUtf8(duk_safe_to_string(context, -1)).left(200)));
    }
    return QString::fromUtf8(duk_safe_to_string(context, -1)).left(4000);
}

// Duktape cannot be interrupted, so a script that does not end is left to its thread, and not run again meanwhile.
Result<QString> evaluateInTime(const QByteArray &script, const QUrl &target, std::chrono::seconds timeout)
{
    static QMutex mutex;
    static auto *const overdue = new QHash<size_t, std::shared_future<Result<QString>>>;
    const Error late(Error::Kind::Invalid, Tr::tr("It did not finish within %1 s").arg(timeout.count()));
    if (const QMutexLocker lock(&mutex);
        overdue->contains(qHash(script))
        && overdue->value(qHash(script)).wait_for(std::chrono::seconds(0)) != std::future_status::ready)
        return late;
    std::packaged_task<Result<QString>()> task([script, target] { return evaluate(script, target); });
    const std::shared_future<Result<QString>> answer = task.get_future();
    std::thread(std::move(task)).detach();
    if (answer.wait_for(timeout) == std::future_status::ready)
        return answer.get();
    const QMutexLocker lock(&mutex);
    overdue->insert(qHash(script), answer);
    return late;
}

} // namespace

Result<std::optional<ProxyServer>> PacScript::proxyFor(const QByteArray &script, const QUrl &target,
                                                       std::chrono::seconds timeout)
{
    if (script.size() > maximumSize)
        return Error(Error::Kind::Invalid, Tr::tr("It is larger than the limit of %1 MiB").arg(maximumSize >> 20));
    const Result<QString> answer = evaluateInTime(script, target, timeout);
    if (!answer)
        return answer.error();
    const QHash<QString, QString> schemes{{u"PROXY"_s, u"http"_s},
                                          {u"HTTP"_s, u"http"_s},
                                          {u"HTTPS"_s, u"https"_s},
                                          {u"SOCKS"_s, u"socks5"_s},
                                          {u"SOCKS5"_s, u"socks5"_s}};
    for (const QString &choice : answer->split(u';')) {
        const QStringList words = choice.simplified().split(u' ');
        if (words.first().toUpper() == "DIRECT"_L1)
            return std::optional<ProxyServer>();
        const QString scheme = schemes.value(words.first().toUpper());
        if (const Result<ProxyServer> proxy = ProxyServer::fromUrl(scheme + "://"_L1 + words.value(1));
            proxy && !scheme.isEmpty())
            return std::optional(*proxy);
    }
    return Error(Error::Kind::Invalid,
                 Tr::tr("Its answer, \"%1\", names no proxy that Podhatch can use").arg(printable(answer->left(200))));
}

} // namespace Podhatch
