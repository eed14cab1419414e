#pragma once

#include "core/doctor/doctor.h"

#include <QDialog>

class QPushButton;
class QScrollArea;

namespace Podhatch {

class TextLabel;

// Runs the connection doctor and draws its hops.
class DoctorDialog : public QDialog
{
    Q_OBJECT

public:
    DoctorDialog(ClusterPtr cluster, ContainerRef where, QWidget *parent);

    const Report &report() const { return m_doctor->report(); }

private:
    void run();
    void refresh();

    ClusterPtr m_cluster;
    ContainerRef m_where;
    std::unique_ptr<Doctor> m_doctor;
    TextLabel *m_verdict;
    TextLabel *m_subject;
    QScrollArea *m_hops;
    QPushButton *m_again;
};

} // namespace Podhatch
