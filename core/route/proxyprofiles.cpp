#include "core/route/proxyprofiles.h"

#include "core/base/text.h"
#include "core/base/textfile.h"
#include "core/config/keychain.h"
#include "core/config/settings.h"

#include <QJsonArray>
#include <QJsonDocument>

using namespace Qt::StringLiterals;

namespace Podhatch {

namespace {

constexpr QStringView profilesKey = u"proxyProfiles";
constexpr QStringView assignmentsKey = u"proxyAssignments";
constexpr QStringView fallbacksKey = u"proxyFallbacks";
constexpr QStringView defaultKey = u"proxyDefault";
constexpr QStringView confirmedKey = u"confirmedProxies";
constexpr qsizetype maximumImported = 1000;

QString keychainKey(const QString &id)
{
    return "proxy-profile/"_L1 + id;
}

QString numberedName(const QString &wanted, const QSet<QString> &taken)
{
    QString name = wanted;
    for (int number = 2; taken.contains(name); ++number)
        name = wanted + u' ' + QString::number(number);
    return name;
}

} // namespace

ProxyProfiles::ProxyProfiles(Settings &settings, QObject *parent)
    : QObject(parent)
    , m_settings(settings)
{
    connect(&settings, &Settings::changed, this, [this](const QString &key) {
        if (key == profilesKey || key == assignmentsKey || key == defaultKey || key == confirmedKey
            || key == fallbacksKey)
            emit changed();
    });
}

QList<ProxyProfile> ProxyProfiles::all() const
{
    QList<ProxyProfile> profiles;
    for (const QString &id : m_settings.value(profilesKey).toObject().keys()) {
        if (const std::optional<ProxyProfile> profile = byId(id))
            profiles.append(*profile);
    }
    std::sort(profiles.begin(), profiles.end(), [](const ProxyProfile &a, const ProxyProfile &b) {
        return a.name.compare(b.name, Qt::CaseInsensitive) < 0;
    });
    return profiles;
}

std::optional<ProxyProfile> ProxyProfiles::byId(const QString &id) const
{
    Result<ProxyProfile> profile = id == ProxyProfile::directId
                                     ? ProxyProfile::fromUrl(tr("Direct"), u"direct"_s)
                                     : ProxyProfile::fromJson(m_settings.value(profilesKey)[id].toObject());
    if (!profile)
        return {};
    profile->id = id;
    return *profile;
}

Result<ProxyProfile> ProxyProfiles::byName(const QString &name) const
{
    QStringList names;
    for (const ProxyProfile &profile : all()) {
        if (profile.name == name)
            return profile;
        names.append(profile.name);
    }
    if (name.compare(ProxyProfile::directId, Qt::CaseInsensitive) == 0)
        return *byId(ProxyProfile::directId.toString());
    return Error(Error::Kind::Invalid, tr("There is no proxy profile \"%1\".").arg(printable(redacted(name))),
                 names.isEmpty() ? QString() : tr("The profiles are: %1.").arg(names.join(", "_L1)));
}

Result<QString> ProxyProfiles::save(const ProxyProfile &profile)
{
    if (const Result<Done> valid = profile.validate(); !valid)
        return valid.error();
    if (const Result<QList<ProxyProfile>> before =
            profile.profilesBefore(profile.via.isEmpty() ? QList<ProxyProfile>() : all());
        !before)
        return before.error();
    if (m_settings.state() == Settings::State::Lost)
        return *m_settings.problem();
    const QString id = profile.id.isEmpty() ? newId() : profile.id;
    m_settings.update([id, profile](QJsonObject &root) {
        QJsonObject profiles = root.value(profilesKey).toObject();
        // Starting from what is stored keeps the fields that a later version added.
        QJsonObject json = profiles.value(id).toObject();
        for (const QString &key : {u"via"_s, u"command"_s, u"sshConfigFile"_s, u"awaitsApproval"_s})
            json.remove(key);
        const QJsonObject fields = profile.toJson();
        for (auto field = fields.begin(); field != fields.end(); ++field)
            json.insert(field.key(), field.value());
        if (!profiles.contains(id)) {
            QSet<QString> taken;
            for (const auto &other : std::as_const(profiles))
                taken.insert(other.toObject().value(u"name").toString());
            json.insert(u"name", numberedName(profile.name, taken));
        }
        profiles.insert(id, json);
        root.insert(profilesKey, profiles);
    });
    return id;
}

Job<Done> *ProxyProfiles::remove(const QString &id)
{
    m_settings.update([id](QJsonObject &root) {
        const auto removeFrom = [&root](QStringView key, const std::function<bool(const QString &, QJsonValue)> &goes) {
            QJsonObject entries = root.value(key).toObject();
            for (auto entry = entries.begin(); entry != entries.end();)
                entry = goes(entry.key(), entry.value()) ? entries.erase(entry) : entry + 1;
            if (root.contains(key))
                root.insert(key, entries);
        };
        for (const QStringView key : {profilesKey, confirmedKey})
            removeFrom(key, [&id](const QString &profile, const QJsonValue &) { return profile == id; });
        removeFrom(assignmentsKey, [&id](const QString &, const QJsonValue &assigned) { return assigned == id; });
        removeFrom(fallbacksKey,
                   [&id](const QString &, const QJsonValue &pair) { return pair[u"for"] == id || pair[u"use"] == id; });
        if (root.value(defaultKey) == id)
            root.remove(defaultKey);
    });
    return forgetPassword(id);
}

QStringList ProxyProfiles::confirmedProxies(const QString &id) const
{
    return m_settings.value(confirmedKey)[id].toVariant().toStringList();
}

void ProxyProfiles::setConfirmed(const QString &id, const Endpoint &proxy, bool isConfirmed)
{
    m_settings.updateEntry(confirmedKey.toString(), id,
                           [address = proxy.text(), isConfirmed](const QJsonValue &stored) {
                               QStringList addresses = stored.toVariant().toStringList();
                               addresses.removeAll(address);
                               if (isConfirmed)
                                   addresses.append(address);
                               return QJsonArray::fromStringList(addresses);
                           });
}

Job<Done> *ProxyProfiles::forgetPassword(const QString &id)
{
    m_passwords.remove(id);
    return Keychain::remove(keychainKey(id), this);
}

QString ProxyProfiles::assignedTo(const ContextId &context) const
{
    return m_settings.value(assignmentsKey)[context.key()].toString();
}

void ProxyProfiles::assign(const ContextId &context, const QString &id)
{
    m_settings.setEntry(assignmentsKey.toString(), context.key(),
                        id.isEmpty() ? QJsonValue(QJsonValue::Undefined) : id);
}

QString ProxyProfiles::fallbackOf(const ContextId &context) const
{
    const QJsonValue pair = m_settings.value(fallbacksKey)[context.key()];
    return pair[u"for"] == assignedTo(context) ? pair[u"use"].toString() : QString();
}

void ProxyProfiles::setFallback(const ContextId &context, const QString &id)
{
    if (id.isEmpty() && m_settings.value(fallbacksKey)[context.key()].isUndefined())
        return;
    m_settings.setEntry(fallbacksKey.toString(), context.key(),
                        id.isEmpty() ? QJsonValue(QJsonValue::Undefined)
                                     : QJsonObject{{u"for"_s, assignedTo(context)}, {u"use"_s, id}});
}

QString ProxyProfiles::defaultId() const
{
    return m_settings.value(defaultKey).toString();
}

void ProxyProfiles::setDefault(const QString &id)
{
    m_settings.set(defaultKey.toString(), id.isEmpty() ? QJsonValue(QJsonValue::Undefined) : id);
}

Job<QString> *ProxyProfiles::password(const QString &id, QObject *owner)
{
    if (m_passwords.contains(id))
        return Job<QString>::finished(m_passwords.value(id), owner);
    auto *job = new Job<QString>(owner);
    Keychain::read(keychainKey(id), job)->then([self = QPointer(this), job, id](const Result<QString> &stored) {
        // One that was typed meanwhile is newer.
        if (self && stored && !self->m_passwords.contains(id))
            self->m_passwords.insert(id, *stored);
        job->finish(self && self->m_passwords.contains(id) ? self->m_passwords.value(id) : stored);
    });
    return job;
}

void ProxyProfiles::keepPassword(const QString &id, const QString &password)
{
    m_passwords.insert(id, password);
    emit changed();
}

Job<Done> *ProxyProfiles::setPassword(const QString &id, const QString &password)
{
    keepPassword(id, password);
    auto *job = new Job<Done>(this);
    Keychain::write(keychainKey(id), password, job)->then([this, job](const Result<Done> &stored) {
        if (!stored)
            emit passwordKeptInMemory(stored.error());
        job->finish(stored);
    });
    return job;
}

QByteArray ProxyProfiles::exported(const QList<ProxyProfile> &profiles)
{
    QJsonArray list;
    for (ProxyProfile profile : profiles) {
        if (const auto before = std::ranges::find(profiles, profile.via, &ProxyProfile::id);
            !profile.via.isEmpty() && before != profiles.end())
            profile.via = before->name; // Ids stay on this computer.
        QJsonObject json = profile.toJson();
        json.remove(u"awaitsApproval");
        list.append(json);
    }
    return QJsonDocument(QJsonObject{{u"version"_s, 1}, {profilesKey.toString(), list}}).toJson();
}

Result<QList<ProxyProfile>> ProxyProfiles::imported(const QString &path)
{
    const Result<TextFile> file = TextFile::readExactly(path);
    if (!file)
        return file.error();
    const QJsonValue list = QJsonDocument::fromJson(file->utf8())[profilesKey];
    if (!list.isArray())
        return Error(Error::Kind::Invalid, tr("%1 is not a file of exported proxy profiles.").arg(path));
    if (list.toArray().size() > maximumImported)
        return Error(Error::Kind::Invalid,
                     tr("%1 holds more than the limit of %2 profiles.").arg(path, QString::number(maximumImported)));

    QList<ProxyProfile> profiles;
    QHash<QString, QString> ids;
    for (const auto &entry : list.toArray()) {
        Result<ProxyProfile> profile = ProxyProfile::fromJson(entry.toObject());
        const Result<Done> valid = profile ? profile->validate() : profile.error();
        if (!valid)
            return Error(Error::Kind::Invalid, path + ": "_L1 + valid.error().message);
        profile->sharePasswordWithPlugins = false; // That is for each user to decide.
        profile->awaitsApproval = profile->runsOwnChoice();
        profile->id = newId();
        ids.insert(profile->name, profile->id);
        profiles.append(*profile);
    }
    for (ProxyProfile &profile : profiles)
        profile.via = profile.via.isEmpty() ? QString() : ids.value(profile.via, newId());
    for (const ProxyProfile &profile : std::as_const(profiles)) {
        if (const Result<QList<ProxyProfile>> before = profile.profilesBefore(profiles); !before)
            return Error(Error::Kind::Invalid, path + ": "_L1 + before.error().message);
    }
    return profiles;
}

QString ProxyProfiles::newId()
{
    return QString::fromLatin1(randomToken(8));
}

QString ProxyProfiles::unusedName(const QString &wanted, const QList<ProxyProfile> &others)
{
    QSet<QString> taken;
    for (const ProxyProfile &other : others)
        taken.insert(other.name);
    return numberedName(wanted, taken);
}

} // namespace Podhatch
