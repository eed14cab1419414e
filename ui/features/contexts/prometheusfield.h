#pragma once

#include "core/cluster/cluster.h"

#include <QWidget>

class QLineEdit;

namespace Podhatch {

class Settings;
class TextLabel;

// Where a context's Prometheus is, with a button that tries it.
class PrometheusField : public QWidget
{
    Q_OBJECT

public:
    PrometheusField(Settings &settings, ClusterPtr cluster, QWidget *parent = nullptr);

    bool store(); // False if the text is not an address. The field then says so, and the stored one stays.

private:
    void check();
    void explain();

    Settings &m_settings;
    const ClusterPtr m_cluster;
    QLineEdit *m_field;
    TextLabel *m_note;
    QPointer<QObject> m_checking;
};

} // namespace Podhatch
